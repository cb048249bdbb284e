"""Execute chapters, each followed by its checks, in folders of their own."""

import json
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook

from tools import cores, form

# The web pages offer each figure as a vector too, which is too heavy to store.
DRAW_VECTORS = "%config InlineBackend.figure_formats = {'png', 'svg'}"


@dataclass
class Run:
    """An executed chapter, the results for its prose, and all that went wrong."""

    path: Path
    notebook: NotebookNode
    results: dict[str, str]
    failures: list[str]
    finished: bool = True


def checks_of(path: Path) -> Path:
    return path.resolve().parents[1] / "tests/chapters" / f"{path.stem}.py"


def check(path: Path, in_kernel: Callable[[str], object]) -> tuple[dict, list[str]]:
    """Get the results and failures from a kernel that has just run the chapter."""
    runner = Path(__file__).with_name("checks.py")
    with TemporaryDirectory() as folder:
        report = Path(folder, "report.json")
        in_kernel(
            f"__import__('runpy').run_path({str(runner)!r})['run']"
            f"({str(checks_of(path))!r}, globals(), {str(report)!r})"
        )
        if not report.exists():
            return {}, [f"{checks_of(path)} is missing, or is not valid Python"]
        return json.loads(report.read_text(encoding="utf-8"))


def complaints(notebook: NotebookNode) -> Iterator[str]:
    """Describe each error, and whatever a cell wrote to stderr."""
    for cell in form.code(notebook):
        for output in cell.outputs:
            if output.output_type == "error":
                yield "\n".join(output.traceback)
            elif output.get("name") == "stderr":
                yield f"This cell wrote to stderr:\n{cell.source}\n\n{output.text}"


@contextmanager
def new_kernel() -> Iterator[NotebookClient]:
    """Start a kernel, in a folder of its own."""
    client = NotebookClient(
        new_notebook(),
        kernel_name="python3",
        timeout=1800,
        record_timing=False,
        coalesce_streams=True,
        allow_errors=True,
        extra_arguments=["--log-level=ERROR"],  # or each kernel warns of its own port
    )
    with TemporaryDirectory() as folder, client.setup_kernel(cwd=folder):
        yield client


def execute(
    kernel: NotebookClient,
    path: Path,
    notebook: NotebookNode,
    first: str = "",
    checked: bool = True,
) -> Run:
    """Fill in the outputs, with no trace of when or where. Stop at an error.

    The code in ``first`` runs before the first cell.
    """
    for cell in form.code(notebook):
        cell.update(outputs=[], execution_count=None)

    def in_kernel(source: str) -> None:
        notebook.cells.append(new_code_cell(source))
        kernel.execute_cell(notebook.cells[-1], -1, store_history=False)
        notebook.cells.pop()

    kernel.nb = notebook
    kernel.reset_execution_trackers()
    in_kernel(first)
    for index, cell in enumerate(notebook.cells):
        kernel.execute_cell(cell, index)
        if any(out.output_type == "error" for out in cell.get("outputs", [])):
            return Run(path, notebook, {}, [*complaints(notebook)], finished=False)
    results, failures = check(path, in_kernel) if checked else ({}, [])
    return Run(path, notebook, results, [*complaints(notebook), *failures])


def execute_all(paths: Sequence[Path], first: str = "") -> Iterator[Run]:
    """Execute chapters side by side, one to a core, and yield each as it ends."""

    def run(path: Path) -> Run:
        notebook = nbformat.read(path, 4)
        form.tidy(notebook)
        with new_kernel() as kernel:
            return execute(
                kernel, path, notebook, f"{cores.share(len(paths))}\n{first}"
            )

    with ThreadPoolExecutor(cores.AT_ONCE) as pool:
        try:
            runs = [pool.submit(run, path) for path in sorted(paths, key=cores.turn)]
            for done in as_completed(runs):
                yield done.result()
        finally:
            pool.shutdown(cancel_futures=True)
