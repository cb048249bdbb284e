"""Time elman beside its peers: ``make benchmark``, or ``run.py ROW ...`` for some rows.

Each measurement has a fresh process with no compiled code on disk, and starts by
checking the implementation against the textbook loop. The full run rewrites
``engine.csv``, which the book's performance page shows. Needs Linux or macOS.
"""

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


def measure(library: str, case: Case, **version) -> tuple[float, float, float]:
    """Give the seconds to work and to compile, and the peak memory in MB."""
    slow = library in ("numpy", "torch")
    timed = case.shortened(SLOW_STEPS // case.networks) if slow else case
    work = prepare(library, timed, **version)
    first, best = seconds(work), min(seconds(work) for _ in range(3))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    peak /= 2**20 if sys.platform == "darwin" else 2**10

    short = case.shortened(100)
    ours, truth = prepare(library, short, **version)(), prepare("numpy", short)()
    for a, b in zip(ours, truth, strict=True):
        np.testing.assert_allclose(a, b, atol=1e-4, rtol=0)
    return best * case.total / timed.total, max(first - best, 0), peak


def cold(library: str, case: Case, xla_flags: str = "", **version):
    with TemporaryDirectory() as cache:
        os.environ.update(NUMBA_CACHE_DIR=cache, XLA_FLAGS=xla_flags)
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            return pool.submit(measure, library, case, **version).result()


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


def torch_row(like: dict[str, str]) -> dict[str, str]:
    time, _, peak = cold("torch", CASES["classes"])
    return {
        "Work": like["Work"],
        "elman (s)": like["elman (s)"],
        "PyTorch (s)": f"{time:.0f}",
        "PyTorch's peak MB": f"{peak:.0f}",
    }


if __name__ == "__main__":
    import pandas as pd

    rows = {}
    for title in sys.argv[1:] or CASES:
        rows[title] = row(title)
        print(*rows[title].values(), sep=" | ", flush=True)
    if not sys.argv[1:]:
        here = Path(__file__).parent
        pd.DataFrame(rows.values()).to_csv(here / "engine.csv", index=False)
        pd.DataFrame([torch_row(rows["classes"])]).to_csv(
            here / "torch.csv", index=False
        )
