"""Time elman beside its peers: ``make benchmark``, or ``run.py ROW ...`` for some rows.

Each implementation is first checked against the textbook loop, and then timed in a
fresh process with no compiled code on disk. The results go into
``engine.csv``, which the book's performance page shows. Needs Linux or macOS.
"""

import csv
import os
import resource
import sys
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from itertools import product
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import numpy as np
from cases import CASES, Case

SLOW_STEPS = 3000
"""The interpreted loops run this many steps in all, and their time is scaled up."""

FUSE = "--xla_backend_extra_options=xla_cpu_small_while_loop_byte_threshold=1000000000"
"""Makes XLA compile a whole loop, where by default it dispatches each operation."""


def prepare(library: str, case: Case, **version):
    return import_module(f"with_{library}").prepare(case, *case.data(), **version)


def seconds(work) -> float:
    start = perf_counter()
    work()
    return perf_counter() - start


def check(library: str, case: Case, **version) -> None:
    """Hold an implementation to the textbook loop, on the start of the work."""
    short = case.shortened(100)
    ours, truth = prepare(library, short, **version)(), prepare("numpy", short)()
    for a, b in zip(ours, truth, strict=True):
        np.testing.assert_allclose(a, b, atol=1e-4, rtol=0)


def measure(library: str, case: Case, **version) -> tuple[float, float, float]:
    """Give the seconds to work and to compile, and the peak memory in MB."""
    slow = library in ("numpy", "torch")
    timed = case.shortened(SLOW_STEPS // case.networks) if slow else case
    work = prepare(library, timed, **version)
    first, best = seconds(work), min(seconds(work) for _ in range(3))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    peak /= 2**20 if sys.platform == "darwin" else 2**10
    return best * case.total / timed.total, max(first - best, 0), peak


def cold(library: str, case: Case, xla_flags: str = "", **version):
    """Check, then measure, each in a new process that has compiled nothing."""
    for task in check, measure:
        with TemporaryDirectory() as cache:
            os.environ.update(NUMBA_CACHE_DIR=cache, XLA_FLAGS=xla_flags)
            with ProcessPoolExecutor(1, get_context("spawn")) as pool:
                result = pool.submit(task, library, case, **version).result()
    return result


def row(title: str) -> dict[str, str]:
    case = CASES[title]
    ours, numpy = cold("elman", case), cold("numpy", case)[0]
    versions = product(["", FUSE], {False, case.networks > 1})
    jax = min(cold("jax", case, flags, vmap=vmap) for flags, vmap in versions)
    return {
        "Work": title,
        "Steps": f"{case.total:,}",
        "elman (s)": f"{ours[0]:.3g}",
        "JAX (s)": f"{jax[0]:.3g}",
        "NumPy (s)": f"{float(f'{numpy:.2g}'):g}",
        "Lead": f"{min(jax[0], numpy) / ours[0]:.1f}×",
        "Compiling (s): elman / JAX": f"{ours[1]:.1f} / {jax[1]:.1f}",
        "Peak MB: elman / JAX": f"{ours[2]:.0f} / {jax[2]:.0f}",
    }


def torch_row() -> dict[str, str]:
    time, _, peak = cold("torch", CASES["classes"])
    return {"Work": "classes", "PyTorch (s)": f"{time:.0f}", "Peak MB": f"{peak:.0f}"}


def store(name: str, new: dict[str, str]) -> None:
    """Replace one row of a table."""
    print(*new.values(), sep=" | ", flush=True)
    path = Path(__file__).with_name(name)
    with path.open(encoding="utf-8", newline="") as file:
        rows = {old["Work"]: old for old in csv.DictReader(file)} | {new["Work"]: new}
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(new), lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows.values())


if __name__ == "__main__":
    for title in sys.argv[1:] or CASES:
        store("engine.csv", row(title))
        if title == "classes":
            store("torch.csv", torch_row())
