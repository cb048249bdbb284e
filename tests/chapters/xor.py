"""The results that notebooks/xor.ipynb quotes, and its assertions."""

CHANGES = [
    "n_hidden = 8; learning_rate = 0.3; passes = 20; n_seeds = 2",
    "n_hidden = 1; passes = 0; n_seeds = 1",
]

from elman.seeds import REPORT

# The chapter's steps are the package's, so its verdicts are the scorecard's.
assert settings == xor.SETTINGS and range(n_seeds) == REPORT
assert np.array_equal(trials[-1].outputs, xor.run(n_seeds - 1).outputs)
assert np.allclose(trials[0].error, error)
held = {claim: sum(outcome.holds for outcome in results[claim]) for claim in results}

# The dip of Figure 3
assert fold(error)[1] < 0.2 and min(fold(error)[::2]) > CHANCE
assert runs[["first bit", "second bit"]].median().min() > CHANCE
assert (runs[["second bit", "first bit"]].max() < fold(paper.FIGURE_3)[::2]).all()
assert not any(map(xor.measures.has_learnt, controls))
assert abs(runs["XOR bit"].median() - printed) < xor.CLAIMS[0].margin == 0.025
assert runs["XOR bit"].min() < printed < runs["XOR bit"].max()
quote("xor_dip", runs["XOR bit"].median(), ".2f")
quote("xor_paper_dip", printed, ".2f")
quote("xor_paper_mean", np.mean(paper.FIGURE_3), ".2f")
quote("xor_mean", runs[list(PHASES)].mean(axis=1).median(), ".2f")
quote("xor_learnt", held["X1"])
quote("xor_deeper", (runs["XOR bit"] < printed).sum())
quote("xor_best", runs["XOR bit"].min(), ".2f")

# A rule with no sense of place
half, whole = runs["kind"] == "half rule", runs["kind"] == "whole rule"
quote("xor_half", half.sum())
quote("xor_whole", whole.sum())
quote("xor_everywhere", held["X2"])
lean = answers[["01", "10"]].min(axis=1) - answers[["00", "11"]].max(axis=1)
assert (lean[whole] > 0).all() and lean[whole].median() < 1 / 3
assert (answers["10"] - answers["00"])[half].min() > 0.1

# Inside the two hidden units
tree, partial = tree_of(examples["whole rule"]), examples["half rule"]
assert tree.has_branch(["001", "101", "111"]) and tree.sister("011") == {"100"}
assert partial.hidden[np.array(partial.symbols) == "1"].max() < 0.01

# Frequency detectors
contrast = np.array([xor.measures.frequency_contrast(t.network) for t in trials])
with_one = (contrast.max(axis=1) >= 0.2).sum()
quote("xor_one_detects", with_one)
assert with_one == max(detectors) == 1 and held["X3"] == 0
assert (abs(responses["on 0000…"] - responses["on 1111…"]) > 0.2).all()
assert (abs(xor.measures.frequency_contrast(typical)) < 0.1).all()

# The static solution
assert max(static) < 0.02 and runs["gap"][whole].min() > 0.1
assert runs["gap"][whole].median() < runs["gap"][half].median() / 2

# A window in place of a memory
assert held["A3"] == n_seeds and np.mean([a.value for a in results["A3"]]) < 1 / 14
assert taught == shifted == 1  # the control

# Solutions
quote("xor_seize", np.less(told, 0.11).sum())
assert np.greater(told, runs["XOR bit"]).mean() > 0.5
assert np.median(depths) < 0.02
