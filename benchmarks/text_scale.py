"""Measure the time and peak memory of `elman cluster` and `elman segment`.

    python benchmarks/text_scale.py [WORDS ...]

Each command runs in a fresh process, with its defaults, on *Alice* repeated to the
length wanted. The cost depends on the length and on the number of input units, and
*Alice* fills the vocabulary as a longer book would. Needs Linux or macOS.
With no argument, it rewrites ``text_scale.csv``.
"""

import argparse
import os
import re
import subprocess
import sys
import time
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from elman import data

SIZES = [100_000, 1_000_000]


def measure(command: str, n_words: int) -> tuple[float, float, float]:
    """Give the seconds by the clock, the seconds of CPU and the peak megabytes."""
    words = islice(cycle(re.findall(r"\S+\s*", data.alice())), n_words)
    with TemporaryDirectory() as folder:
        file = Path(folder, "book.txt")
        file.write_text("".join(words), encoding="utf-8")
        output = ["-o", folder] if command == "cluster" else []
        line = [sys.executable, "-m", "elman", command, str(file), *output]
        start = time.perf_counter()
        child = subprocess.Popen(
            line, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
        )
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - start
    if status:
        sys.exit(f"elman {command} failed: {child.communicate()[1].decode()}")
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return seconds, usage.ru_utime + usage.ru_stime, peak / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("words", nargs="*", type=int, default=SIZES)
    sizes = parser.parse_args().words
    rows = ["Command,Words,Time (s),CPU time (s),Peak memory (MB)"]
    for command in ("cluster", "segment"):
        measure(command, 300)  # so that compiling is not counted
        for n_words in sizes:
            figures = ",".join(f"{x:.0f}" for x in measure(command, n_words))
            rows.append(f'`elman {command}`,"{n_words:,}",{figures}')
            print(rows[-1], flush=True)
    if sizes == SIZES:
        table = Path(__file__).with_suffix(".csv")
        table.write_text("\n".join([*rows, ""]), encoding="utf-8")


if __name__ == "__main__":
    main()
