import io
import json
import re
import subprocess
import sys
from contextlib import redirect_stdout
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binom

from elman import DivergenceError, cli, scorecard
from elman.experiments import classes, words
from elman.plots import scorecard_figures as figures

SIZES = {"A": 2, "X": 4, "L": 5, "W": 6, "S": 9, "Z": 2, "T": 6, "M": 2}
IDS = [f"{letter}{n + 1}" for letter, size in SIZES.items() for n in range(size)]


@pytest.fixture(scope="module")
def runs():
    return scorecard.run(seeds=[1000], n_jobs=1)


@pytest.fixture(scope="module")
def summary(runs):
    return scorecard.summarise(runs)


def invented(values, holds):
    about = {"experiment": "xor", "reading": "default", "claim": "X1"}
    return pd.DataFrame(about | {"value": values, "holds": holds, "diverged": False})


def replicate(*arguments):
    with redirect_stdout(io.StringIO()) as out:
        assert cli.main(["replicate", "--jobs", "1", *map(str, arguments)]) == 0
    return out.getvalue()


def strict_json(text):
    return json.loads(text, parse_constant=pytest.fail)


def test_every_claim_of_the_paper_is_there_once():
    claims = [c.id for e in scorecard.EXPERIMENTS.values() for c in e.claims]
    assert [*scorecard.IDENTITIES, *claims] == IDS
    assert list(figures.NAMES) == claims
    engine = Path(__file__).with_name("test_engine.py").read_text(encoding="utf-8")
    assert all(f"def test_{id.lower()}_" in engine for id in scorecard.IDENTITIES)


def test_has_a_row_for_each_claim_and_reading(runs, summary):
    assert (len(runs), len(summary)) == (15 + 2 * 18, 15 + 2 * 19)
    assert not summary.duplicated(["claim", "reading"]).any()
    assert scorecard.tally(summary).sum(axis=1).to_dict() == dict.fromkeys(
        classes.READINGS, 34
    )
    untested = summary.query("verdict == 'cannot be tested'")
    assert set(untested["claim"]) == {"M2"} and all(untested["untestable"])


def test_the_literal_reading_is_never_fitted(summary):
    fitted = summary.query("fitted").groupby("reading")["claim"].agg(" ".join)
    assert fitted.to_dict() == {"default": "W3", "reconstruction": "S3 S4 S5 S6 S7 Z1"}


def test_each_reading_is_run_with_its_own_settings(runs):
    errors = runs.query("claim == 'S2'").set_index("reading")["value"]
    assert errors["literal"] == classes.run(1000, **classes.LITERAL).error.mean()
    assert errors["literal"] != errors["reconstruction"]


@pytest.mark.parametrize(
    ("held", "verdict"),
    [(3, "does not"), (4, "partly"), (15, "partly"), (16, "replicates")],
)
def test_summary_of_known_outcomes(held, verdict):
    summary = scorecard.summarise(invented(np.arange(20.0), np.arange(20) < held))
    (row,) = summary.to_dict("records")
    assert [row["low"], row["median"], row["high"]] == pytest.approx([1.9, 9.5, 17.1])
    assert (row["share"], row["verdict"]) == (held / 20, verdict)
    # At each end of an exact interval, a count this extreme has a chance of 2.5%.
    assert binom.sf(held - 1, 20, row["share_low"]) == pytest.approx(0.025)
    assert binom.cdf(held, 20, row["share_high"]) == pytest.approx(0.025)
    assert scorecard.never_replicated(summary) == ["X1"] * (held < 16)


def test_one_reading_is_enough_to_have_replicated(runs):
    good = runs["reading"].eq("literal") & runs["claim"].ne("T2")
    summary = scorecard.summarise(runs.assign(holds=good).query("reading != 'default'"))
    assert scorecard.never_replicated(summary) == ["T2"]
    assert scorecard.tally(summary).to_numpy().tolist() == [
        [17, 0, 1, 1],
        [0, 0, 18, 1],
    ]


@pytest.mark.parametrize(
    ("values", "text"),
    [
        ([0.9134] * 2, "0.913 (0.913 to 0.913)"),
        ([0.0001, 0.0011], "0.0006 (0.0002 to 0.0010)"),
        ([27000.0, 28000.0], "27,500 (27,100 to 27,900)"),
        ([0.0, 0.0, np.inf], "0 (0 to 0)"),
        ([np.nan], "no value"),
    ],
)
def test_statistics_are_written_to_a_fitting_precision(values, text):
    (row,) = scorecard.summarise(invented(values, True)).to_dict("records")
    assert scorecard.describe(row)[0] == text


@pytest.mark.parametrize(("seeds", "share"), [([1000, 1001], 0.5), ([1001], 0)])
def test_a_diverged_run_is_a_failure(monkeypatch, seeds, share):
    def fragile(seed):
        if seed == 1001:
            raise DivergenceError("the weights overflowed")
        return words.run(seed)

    changed = replace(scorecard.EXPERIMENTS["words"], run=fragile)
    monkeypatch.setitem(scorecard.EXPERIMENTS, "words", changed)
    summary = scorecard.summarise(scorecard.run("words", seeds, n_jobs=1))
    row = strict_json(scorecard.to_json(summary, seeds))["claims"][0]
    assert (row["runs"], row["diverged"], row["share"]) == (len(seeds), 1, share)
    assert "1 diverged" in scorecard.to_text(summary)


def test_the_numbers_are_the_same_for_any_number_of_workers(runs):
    parallel = scorecard.run(seeds=[1000], n_jobs=2)
    pd.testing.assert_frame_equal(parallel, runs, check_exact=True)


@pytest.mark.parametrize(
    ("names", "seeds"), [("zog", [0]), ([], [0]), ("xor", []), ("xor", [0, 0])]
)
def test_refuses_a_senseless_request(names, seeds):
    with pytest.raises(ValueError):
        scorecard.run(names, seeds)


def test_text_fits_a_terminal_and_json_has_no_nan(summary):
    assert max(map(len, scorecard.to_text(summary).splitlines())) <= 80
    last = strict_json(scorecard.to_json(summary, [1000]))["claims"][-1]
    assert (last["claim"], last["median"], last["share"]) == ("M2", None, None)


def test_the_table_the_json_and_the_csv_agree(tmp_path):
    request = "words", "--seeds", 3, "--first-seed", 1002
    table = replicate(*request, "--csv", tmp_path / "runs.csv")
    record = strict_json(replicate(*request, "--json"))
    saved = pd.read_csv(tmp_path / "runs.csv")
    assert record["seeds"] == list(saved["seed"].unique()) == [1002, 1003, 1004]
    printed = re.findall(r"default +(\S+) \(.*?\) +(\d)/3 \(.*?\) +([a-z ]+)", table)
    for claim, row, line in zip(words.CLAIMS, record["claims"], printed, strict=True):
        ours = saved[saved["claim"] == claim.id]
        assert ours["value"].iloc[0] == pytest.approx(claim.check(words.run(1002))[0])
        assert row["median"] == pytest.approx(ours["value"].median())
        assert float(line[0]) == pytest.approx(row["median"], rel=0.01, abs=0.001)
        assert int(line[1]) == row["held"] == ours["holds"].sum()
        assert line[2] == row["verdict"]


@pytest.mark.parametrize("name", ["old.csv", ".", "missing/new.csv"])
def test_a_bad_file_is_refused_before_the_work(tmp_path, monkeypatch, capsys, name):
    (tmp_path / "old.csv").write_text("precious", encoding="utf-8")
    monkeypatch.setattr(scorecard, "run", lambda *_, **__: pytest.fail("it trained"))
    assert cli.main(["replicate", "--csv", str(tmp_path / name)]) == 1
    assert capsys.readouterr().err.count("\n") == 1
    assert (tmp_path / "old.csv").read_text(encoding="utf-8") == "precious"


def test_force_replaces_the_file(tmp_path):
    (path := tmp_path / "old.csv").touch()
    replicate("words", "words", "--seeds", 1, "--csv", path, "--force")
    assert len(pd.read_csv(path)) == 6 and list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("line", ["zog", "--seeds 0", "--first-seed -1", "--jobs x"])
def test_a_wrong_option_gets_one_line(capsys, line):
    with pytest.raises(SystemExit, match="2"):
        cli.main(["replicate", *line.split()])
    assert capsys.readouterr().err.count("\n") == 1


def test_help_names_the_experiments_without_loading_them():
    command = [sys.executable, "-X", "importtime", "-m", "elman", "replicate", "--help"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)
    assert ", ".join(scorecard.EXPERIMENTS) in " ".join(done.stdout.split())
    assert "numpy" not in done.stderr


def test_the_figure_marks_each_share_and_each_fit(summary):
    lines = figures.overview(summary).lines
    marks = [m for m in lines if m.get_marker() != "None" and len(m.get_xdata())]
    tested = summary.query("runs > 0")
    assert [m.get_xdata()[0] for m in marks] == list(tested["share"])
    assert [m.get_marker() == "D" for m in marks] == list(tested["fitted"])


def test_the_card_puts_the_readings_side_by_side_and_escapes_text(summary):
    page = figures.Card(summary.assign(statement="a <b"), ("S4", "M2"))._repr_html_()
    head, cosine, delay = page.split("<tr>")[1:]
    assert re.findall("<th>(.*?)</th>", head) == ["Claim", "Literal", "Reconstruction"]
    claim, literal, reconstruction = cosine.split("<td>")[1:]
    assert "a &lt;b" in claim and "0.916" in claim and "cannot be tested" in delay
    assert "fitted" in reconstruction and "fitted" not in literal
