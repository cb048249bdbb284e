"""The results that notebooks/reber.ipynb quotes, and its assertions."""

import numpy as np

CHANGES = [
    "n_hidden = 15; learning_rate = 0.1; n_strings = 500; n_starts = 2; n_seeds = 1"
]

# The chapter's steps are the package's.
assert is_stored and range(n_seeds) == seeds.REPORT
assert strings == reber.stream(0)
assert np.array_equal(first.U, reber.train(reber.network(0), strings).U)
held = verdict_table(reber.CLAIMS, runs).summary.set_index("claim")["held"]

# A perfect recogniser
assert reber.mistakes(first) == 0
quote("reber_tested", len(reber.stream(0, purpose="test")), ",")
assert len(sizes) == 200 and rows[15]["Perfect, of 200"] > 120
assert rows[3]["Perfect, of 200"] <= 20
quote("reber_three", rows[3]["Perfect, of 200"])
assert held["R1"] == held["R2"] == 40
quote("reber_one_in", values["R1"].mean(), ".0f")
others = sizes.query("seed >= 40")["mistakes 3"]  # the rest began the searches
tried, found = values["R1"].sum() + len(others), 40 + (others == 0).sum()
quote("reber_pooled", tried / found, ".0f")

# The tree
assert tree == measures.tree(net) and measures.branches(tree) == 5
quote("reber_by_node", held["R3"])
quote("reber_by_path", held["R4"])
endings = [[x for x in by_node["node 5"] if x.endswith(e)] for e in ("VV", "PS", "SXS")]
assert list(map(tree.has_branch, endings)) == [True, True, False]
assert rows[15]["Of those, with a branch for every node"] == 0

# The length limit and the phases
assert measures.knows_limit(limited)
assert both["ours"].loc["TSSXXV", "P"] < both["paper"].loc["TSSXXV", "P"]
halfway = pd.DataFrame(map(measures.halfway, shares)).fillna(np.inf).median()
assert (
    halfway.is_monotonic_increasing and halfway["arcs"] < 700 > 7 * halfway["letters"]
)
quote("reber_letters", halfway["letters"], ".0f")
quote("reber_arcs", halfway["arcs"], ".0f")
quote("reber_paths", halfway["paths"], ",.0f")

# The embedded grammar
medians = embedded.groupby("bias").median(numeric_only=True).filter(like="length")
assert medians.loc[0.5, "length 3"] > 0.5 and (medians.loc[0.7] > 0.6).all()
assert (medians.loc[0.5, "length 5":] - 0.5).abs().max() < 0.01
assert (medians.diff().iloc[1:] > -0.01).all(axis=None)
assert values["R8"].max() < 0.75 and 8 <= held["R8"] < 32
quote("reber_best_fair", values["R8"].max(), ".0%")
quote("reber_above", 40 - held["R8"])

# The solutions
assert at_node.min() == 0 and at_node.max() > 0.2
assert not doubtful and max(scores) < 0.75
