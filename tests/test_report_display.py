from elman.report import Table, source
from elman.textbook import logistic


def test_a_table_made_from_a_generator_has_its_rows_in_both_text_and_html():
    table = Table({"half": n / 2} for n in (1, 3))
    assert repr(table) == "half\n0.50\n1.50\n"
    assert "<td>1.50</td>" in table._repr_html_()


def test_source_shows_code_that_runs_as_the_function_does(monkeypatch):
    shown = []
    monkeypatch.setattr("IPython.display.display", lambda data, raw: shown.append(data))
    source(logistic)
    namespace = dict(logistic.__globals__, logistic=None)
    exec(shown[0]["text/markdown"].strip("`").removeprefix("python"), namespace)
    assert namespace["logistic"](0.0) == 0.5
