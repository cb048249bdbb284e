"""Time what people wait for, and rewrite ``waits.csv``.

    python benchmarks/waits.py [commands] [book] [test]

"Cold" means that no compiled code is on disk, as after a new install.
"""

import csv
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

HERE = Path(__file__).parent
ALICE = HERE.parent / "elman" / "data" / "alice.txt"
FIT = "import elman; elman.SRN({0}, 150, {0}).fit([0, 1], [1, 0])"

WAITS = {
    "`import elman`": ["-c", "import elman"],
    "`elman --help`": ["-m", "elman", "--help"],
    "`import elman`, then `elman.SRN`": ["-c", "import elman; elman.SRN"],
    "The same, and a first `fit`": ["-c", FIT.format(31)],
    "`elman replicate --seeds 4`": ["-m", "elman", "replicate", "--seeds", "4"],
    "`elman cluster` on *Alice*": ["-m", "elman", "cluster", ALICE, "--force", "-o."],
    "`elman segment` on *Alice*": ["-m", "elman", "segment", ALICE],
}


def run(command: list, folder: str | Path, cache: str) -> str:
    """Give the seconds that a command takes."""
    env, start = os.environ | {"NUMBA_CACHE_DIR": cache}, perf_counter()
    subprocess.run(command, cwd=folder, env=env, check=True, stdout=subprocess.DEVNULL)
    seconds = perf_counter() - start
    return f"{seconds:.2g}" if seconds < 10 else f"{seconds:.0f}"


def write(name: str, rows: list) -> None:
    with (HERE / name).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(rows)
    print(*rows, sep="\n")


def commands() -> None:
    rows = [["Wait", "Cold (s)", "Warm (s)"]]
    for title, arguments in WAITS.items():
        with TemporaryDirectory() as folder:
            command = [sys.executable, *arguments]
            rows.append([title, *(run(command, folder, folder) for _ in range(2))])
    write("waits.csv", rows)


def make(target: str) -> None:
    with TemporaryDirectory() as cache:
        seconds = run(["make", target], HERE.parent, cache)
    print(f"make {target} took {seconds} s from cold")


if __name__ == "__main__":
    for part in sys.argv[1:] or ["commands", "book", "test"]:
        if part == "commands":
            commands()
        else:
            make(part)
