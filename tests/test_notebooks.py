"""What nbval and Sphinx would let pass in a stored notebook."""

import re
from pathlib import Path

import nbformat
import pytest

NOTEBOOKS = sorted(Path(__file__).parents[1].glob("notebooks/*.ipynb"))


@pytest.fixture(params=NOTEBOOKS, ids=lambda path: path.stem)
def notebook(request):
    return nbformat.read(request.param, 4)


@pytest.fixture
def code(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


@pytest.fixture
def prose(notebook):
    return "\n".join(c.source for c in notebook.cells if c.cell_type == "markdown")


def test_is_stored_as_make_refresh_leaves_it(notebook, code):
    # nbval does not compare a cell that has no execution count.
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    assert "version" not in notebook.metadata.language_info


def test_no_cell_complains(code):
    for cell in code:
        for output in cell.outputs:
            assert output.output_type != "error", cell.source
            assert output.get("name") != "stderr", cell.source


def test_no_cell_is_excused_from_checks(code):
    for cell in code:
        marks = f"{cell.metadata.get('tags')} {cell.source}"
        assert not re.search("(?i)nbval[-_]|raises-exception|skip-execution", marks)


def test_every_figure_has_a_caption_and_alt_text(code):
    for cell in code:
        kinds = [kind for output in cell.outputs for kind in output.get("data", {})]
        if any(kind.startswith("image/") for kind in kinds):
            options = cell.metadata.get("mystnb", {})
            assert options.get("figure", {}).get("caption"), cell.source
            assert options.get("image", {}).get("alt"), cell.source


def test_opens_with_its_question(prose):
    opening = r"(\(.+\)=\s+)?# .+\s+:::+\{admonition\} The question\n:class: question"
    assert re.match(opening, prose)


def test_closes_with_a_summary_and_solved_exercises(prose):
    assert re.findall(r"(?m)^## (.+)", prose)[-2:] == ["Summary", "Exercises"]
    closing = prose.partition("\n## Exercises")[2]
    exercises = re.findall(r"\{exercise(?:-start)?\}.*\n:label: (\S+)", closing)
    solutions = re.findall(r"\{solution(?:-start)?\} (\S+)\n:class: dropdown", closing)
    assert 2 <= len(exercises) <= 4
    assert solutions == exercises
