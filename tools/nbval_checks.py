"""A pytest plugin that checks the prose in the kernel where nbval ran its notebook."""

import gc
from copy import deepcopy
from functools import partial
from tempfile import TemporaryDirectory

import nbformat
import pytest
from nbval.plugin import IPyNbCell, IPyNbFile

from tools import cores, form, results
from tools.execute import DRAW_VECTORS, check

FAILED = pytest.StashKey[bool]()


def in_kernel(file: IPyNbFile, source: str) -> None:
    file.kernel.await_reply(file.kernel.kc.execute(source, store_history=False))


class Prose(pytest.Item):
    """The file in ``tests/chapters`` passes, and the prose quotes its results."""

    cells: list[IPyNbCell]

    def runtest(self) -> None:
        computed, failures = check(self.path, partial(in_kernel, self.parent))
        if faults := failures + results.faults(self.path, computed):
            pytest.fail("\n".join(faults), pytrace=False)
        if not self.parent.stash.get(FAILED, False):
            self.keep_outputs()

    def keep_outputs(self) -> None:
        """Save this run, new pictures and all, for ``make book OUTPUTS=...``."""
        notebook = deepcopy(self.parent.nb)
        for cell, tested in zip(form.code(notebook), self.cells, strict=True):
            cell.outputs = nbformat.from_dict(tested.test_outputs)
        folder = self.path.parents[1] / "_build/tested"
        folder.mkdir(parents=True, exist_ok=True)
        nbformat.write(notebook, folder / self.path.name)

    def reportinfo(self) -> tuple:
        return self.path, 0, f"{self.path.name}: the prose"


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    report = yield
    if isinstance(collector, IPyNbFile) and report.passed:
        prose = Prose.from_parent(collector, name="Prose")
        prose.cells = list(report.result)
        report.result.append(prose)
    return report


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    return cores.AT_ONCE


def pytest_configure(config):
    gc.set_threshold(cores.GARBAGE_EVERY)
    config.option.loadscopereorder = False  # or xdist sorts files by number of tests


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: cores.turn(item.path))


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_call(item):
    """Start as the book's build does: away from the checkout, and drawing vectors."""
    if isinstance(item, IPyNbCell) and item.cell_num == 0:
        folder = TemporaryDirectory(ignore_cleanup_errors=True)
        item.parent.addfinalizer(folder.cleanup)
        in_kernel(item.parent, f"__import__('os').chdir({folder.name!r})")
        n_files = len({other.path for other in item.session.items})
        side_by_side = hasattr(item.config, "workerinput")
        in_kernel(item.parent, cores.share(n_files if side_by_side else 1))
        in_kernel(item.parent, DRAW_VECTORS)
        item.parent.skip_compare += ("image/svg+xml",)  # as nbval skips every PNG


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if isinstance(item, IPyNbCell) and not report.passed:
        item.parent.stash[FAILED] = True
    return report
