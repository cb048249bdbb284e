"""The ``elman`` command.

A command is two functions: one declares its options and one runs it. The second does
its own importing, so that ``--help`` waits for neither NumPy nor Numba.
"""

import io
import os
import sys
import warnings
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn

from elman import files

_EXPERIMENTS = ("xor", "letters", "words", "classes")


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command, and give its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # Windows would use a code page
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    options = parser().parse_args(arguments)
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: _say(f"elman: {message}")
            options.run(options)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return _fail("interrupted", 130)
    except BrokenPipeError:
        # Or Python would try the pipe again on its way out, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _fail("the output was closed before the end", 141)
    except FileExistsError as error:
        return _fail(f"{error}; add --force to replace it")
    except OSError as error:
        return _fail(f"{error.filename}: {error.strerror}" if error.filename else error)
    except MemoryError:
        return _fail("there is not enough memory")
    except (ValueError, ArithmeticError) as error:
        return _fail(error)
    return 0


def parser() -> ArgumentParser:
    """Declare every command."""
    top = _Parser(prog="elman", description="Run Elman's 1990 experiments.")
    commands = top.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, declare, run in (
        ("replicate", _replicate_options, _replicate),
        ("cluster", _cluster_options, _cluster),
        ("segment", _segment_options, _segment),
    ):
        command = commands.add_parser(name, help=run.__doc__, description=run.__doc__)
        command.set_defaults(run=run)
        declare(command)
    return top


def _replicate_options(command: ArgumentParser) -> None:
    names = ", ".join(_EXPERIMENTS)

    def experiment(name: str) -> str:  # Python 3.11's `choices` refuses an empty list
        if name not in _EXPERIMENTS:
            raise ArgumentTypeError(f"{name!r} is not one of {names}")
        return name

    add = command.add_argument
    add(
        "experiments",
        metavar="EXPERIMENT",
        nargs="*",
        type=experiment,
        help=f"any of {names} (default: all); classes includes zog, tokens and memory",
    )
    add("--seeds", **_whole(1), default=20, help="how many seeds (default: 20)")
    first: dict[str, Any] = _whole(0) | {"metavar": "K"}
    add("--first-seed", **first, default=0, help="the first of them (default: 0)")
    add("--json", action="store_true", help="print JSON instead of the table")
    add("--csv", metavar="FILE", type=Path, help="also write every seed's results")
    add("--force", action="store_true", help="replace that file if it exists")
    add("--jobs", **_whole(1), default=-1, help="processes (default: one a core)")


def _replicate(options: Namespace) -> None:
    """Test the paper's claims on many networks, and give a verdict on each."""
    if options.csv:
        files.check_writable(options.csv, options.force)
    from elman import scorecard
    from elman.seeds import CALIBRATION

    seeds = range(options.first_seed, options.first_seed + options.seeds)
    if seeds[0] <= CALIBRATION[-1] and seeds[-1] >= CALIBRATION[0]:
        _say(f"elman: seeds {CALIBRATION[0]} to {CALIBRATION[-1]} are those for tuning")
    names = options.experiments or _EXPERIMENTS
    runs = scorecard.run(names, seeds, n_jobs=options.jobs)
    if options.csv:
        table = runs.to_csv(index=False, lineterminator="\n").encode()
        files.write_atomically(options.csv, table, overwrite=options.force)
    summary = scorecard.summarise(runs)
    if options.json:
        print(scorecard.to_json(summary, seeds))
    else:
        print(scorecard.to_text(summary))


def _cluster_options(command: ArgumentParser) -> None:
    _text_options(command, keep_case="treat Rose and rose as different words")
    add = command.add_argument
    add(
        "-o",
        "--output",
        metavar="DIR",
        required=True,
        help="the folder for tree.png, tree.nwk, vectors.txt and model.npz",
    )
    add("--force", action="store_true", help="replace those files if they exist")
    add("--leaves", **_whole(2), default=60, help="words in the tree (default: 60)")
    add("--spaced", action="store_true", help="split at spaces and nowhere else")
    add("--model", metavar="NPZ", help="use this model.npz, and do not train")


def _cluster(options: Namespace) -> None:
    """Learn to predict the next word, and draw a tree of the frequent words."""
    import matplotlib

    matplotlib.use("agg")  # never open a window
    from elman import SRN, export, text
    from elman.experiments import cluster

    file = text.read(options.file, options.encoding)
    export.check_folder(options.output, options.force)
    result = cluster.run(
        file.text,
        options.seed,
        keep_case=options.keep_case,
        spaced=options.spaced,
        model=None if options.model is None else SRN.load(options.model),
        **_given(options, "hidden", "passes", "vocabulary"),
    )
    export.save(result, options.output, options.leaves, overwrite=options.force)
    _say(f"Read {options.file} as {file.encoding}.")
    _say(f"Wrote {', '.join(export.NAMES)} in {options.output}.")


def _segment_options(command: ArgumentParser) -> None:
    _text_options(
        command,
        keep_case="for phonemic transcripts: capitals are symbols of their own, "
        "and punctuation marks are symbols like any other",
    )
    command.add_argument(
        "--threshold",
        type=float,
        metavar="X",
        help="lower it for more cuts, raise it for fewer (default: 0.25)",
    )


def _segment(options: Namespace) -> None:
    """Learn to predict the next character without spaces, and cut into words."""
    from elman import text

    file = text.read(options.file, options.encoding)
    from elman.experiments import segment

    settings = _given(options, "hidden", "passes", "vocabulary", "threshold")
    result = segment.run(
        file.text, options.seed, keep_case=options.keep_case, **settings
    )
    print(*result.lines, sep="\n", flush=True)
    _say(f"Read {options.file} as {file.encoding}.")
    for name, score in (("network", result.score), ("bigram", result.baseline)):
        if score is not None:
            _say("{:8} precision {:.3f}  recall {:.3f}  F {:.3f}".format(name, *score))


def _text_options(command: ArgumentParser, keep_case: str) -> None:
    add = command.add_argument
    add("file", metavar="FILE", help="a plain text file, of up to 20 MB")
    add("--encoding", metavar="NAME", help="the file's encoding (default: detect it)")
    add("--keep-case", action="store_true", help=keep_case)
    add("--seed", **_whole(0), default=0, help="fixes the first weights (default: 0)")
    add("--hidden", **_whole(1), help="the number of hidden units")
    add("--passes", **_whole(0), help="passes over the text (default: by its length)")
    add("--vocabulary", **_whole(2), help="the most input units; rare tokens share one")


def _whole(least: int) -> dict[str, Any]:
    def parse(value: str) -> int:
        if not value.isdecimal() or int(value) < least:
            raise ArgumentTypeError(f"{value!r} is not a whole number, {least} or more")
        return int(value)

    return {"type": parse, "metavar": "N"}


def _given(options: Namespace, *names: str) -> dict[str, Any]:
    return {n: getattr(options, n) for n in names if getattr(options, n) is not None}


def _say(message: str) -> None:
    print(message, file=sys.stderr)


def _fail(cause: object, status: int = 1) -> int:
    _say(f"elman: {cause}")
    return status


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see {self.prog} --help)\n")
