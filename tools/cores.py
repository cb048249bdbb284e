"""Share the cores between chapters that run side by side, and leave none idle."""

from pathlib import Path

from joblib import cpu_count

AT_ONCE = min(cpu_count(), 8)  # with more, the slowest chapter alone sets the time

# These start first, so that no long job is left to finish alone.
SLOWEST = [
    "test_notebooks",
    "scorecard",
    "real_language",
    "full_stop",
    "vanishing",
    "starting_small",
    "classes",
    "bptt",
    "tokens",
    "counting",
    "small_simulations",
    "reber",
    "your_own",
    "transformer",
    "robustness",
    "test_book_tools",
    "test_repository",
    "test_stored_studies",
]


# New objects between two searches for garbage. Python's own few hundred cost a tenth
# of the time, where Numba compiles or a corpus is thousands of small lists.
GARBAGE_EVERY = 100_000


def turn(path: Path) -> int:
    """Give a chapter, or a file of tests, its place in the queue."""
    return SLOWEST.index(path.stem) if path.stem in SLOWEST else len(SLOWEST)


def share(n_jobs: int) -> str:
    """Write code that keeps a new kernel to its share of the cores.

    On one core a sweep starts no workers, which would each import and compile afresh.
    """
    n_cores = cpu_count() // min(n_jobs, AT_ONCE)
    limits = dict.fromkeys(["LOKY_MAX_CPU_COUNT", "OPENBLAS_NUM_THREADS"], str(n_cores))
    return f"""\
__import__("os").environ.update({limits})
__import__("gc").set_threshold({GARBAGE_EVERY})"""
