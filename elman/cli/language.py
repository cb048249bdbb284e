"""The commands that train a language model, and use one."""

import csv
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from elman.cli import texts
from elman.cli.common import given, say
from elman.files import check_writable


def _train_options(command: ArgumentParser) -> None:
    texts.learning_options(command)
    add = command.add_argument
    add("-o", "--output", metavar="NPZ", required=True, help="the model file to write")
    add("--force", action="store_true", help="replace that file if it exists")
    add(
        "--held-out",
        type=float,
        metavar="SHARE",
        help="how much of the text's end to keep for perplexity (default: 0.05)",
    )


def _train(options: Namespace) -> None:
    """Train a language model, and compare its perplexity with an n-gram's."""
    check_writable(Path(options.output), options.force)
    text = texts.read(options, options.spaced)
    from elman.language_model import LanguageModel

    model = LanguageModel.train(text, **given(options, *texts.LEARNING, "held_out"))
    model.save(options.output, overwrite=options.force)
    say(f"Wrote {options.output}, with a vocabulary of {len(model.vocabulary):,}.")
    if (report := model.report) is None:
        say("No known word was held out, so there is no perplexity to report.")
        return
    print(f"tokens learnt                   {report.learnt:9,}")
    print(f"tokens held out                 {report.held_out:9,}")
    print(f"coverage of those               {report.coverage:9.1%}")
    print(f"perplexity, network             {report.perplexity:9.1f}")
    print(f"perplexity, Kneser-Ney 4-gram   {report.kneser_ney:9.1f}")


def _surprisal_options(command: ArgumentParser) -> None:
    texts.file_options(command)
    add = command.add_argument
    add("--model", metavar="NPZ", required=True, help="a model from elman train")
    add(
        "--lines",
        action="store_true",
        help="read each line afresh, even if the model learnt running text",
    )


def _surprisal(options: Namespace) -> None:
    """Print each word's surprisal, in bits, as CSV."""
    from elman.language_model import LanguageModel

    model = LanguageModel.load(options.model)
    text = texts.read(options, model.splitting.spaced)
    table = model.surprisal(text, lines=options.lines)
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(table.columns)
    columns = (table[name].tolist() for name in table)  # faster than pandas's rows
    for line, position, word, bits, known in zip(*columns, strict=True):
        flag = "true" if known else "false"
        writer.writerow([line, position, _as_text(word), f"{bits:.4f}", flag])
    sys.stdout.flush()
    say(f"The model knows {table['known'].sum():,} of the {len(table):,} words.")


def _as_text(word: str) -> str:
    """Stop a spreadsheet from taking a word for a formula."""
    return f"'{word}" if word[0] in "=+-@＝＋－＠" else word


COMMANDS = [
    ("train", _train_options, _train),
    ("surprisal", _surprisal_options, _surprisal),
]
