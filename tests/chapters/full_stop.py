"""The results that notebooks/full_stop.ipynb quotes, and its assertions."""

CHANGES = ["n_hidden = 30; passes = 1; learning_rate = 0.1; n_seeds = 1"]


def say(name, value, spec=".2f"):
    quote(f"full_stop_{name}", value, spec)


# The whole tree
whole = robustness.findings(runs)["whole tree"].groupby(runs["reading"]).sum()
say("n", n_seeds, "")
say("whole", whole["punctuated"], "")
say("plain_whole", whole["unbroken"], "")
say("correlation", marked["correlation"].median())
say("plain_correlation", plain["correlation"].median())
assert dict(punctuated) == dict(classes.PUNCTUATED)
assert marked["correlation"].median() >= 0.93 and whole["punctuated"] >= 0.6 * n_seeds
median = runs[runs["seed"] == seed].set_index("reading")
assert robustness.findings(median)["whole tree"].tolist() == [False, True]
twin = median.loc["unbroken"]
assert twin[list(measures.NOUN_CLASSES)].all()
assert not twin["root"] and not twin["object required"]

# Is it the full stop, or the fitting?
gains = pairs["correlation"][True] > pairs["correlation"][False]
say("gains", gains.sum(), "")
say("settings", len(gains), "")
assert set(gains.index[~gains].get_level_values("lexicon")) == {"partly nested"}
slow = pairs.index[pairs["correlation"][False] < 0.2]
assert [setting[1:3] for setting in slow] == [("squared", 0.015)] * 3
assert pairs.loc[slow, "cosine"][False].max() < 0.7
in_window = grid[robustness.findings(grid)["whole tree"]]
say("grid_whole", len(in_window), "")
say("grid_runs", grid["marker"].sum(), "")
assert all((in_window[name] == punctuated[name]).all() for name in choices[1:])
unbroken = [classes.STUDIES[name].load() for name in ("search", "choices", "changes")]
unbroken = pd.concat([*unbroken, grid.query("not marker"), plain], ignore_index=True)
say("unbroken_runs", len(unbroken), ",")
assert not robustness.findings(unbroken)["whole tree"].any()
say("grid_zog_plain", totals["zog"][False], ".0%")
say("grid_zog", totals["zog"][True], ".0%")

# Why should a full stop matter?
gap = pd.DataFrame(distances)
like_eat, like_think, boy_think = (gap.loc[pair] for pair in gap.index)
say("like_eat", like_eat["Next word, punctuated"])
say("like_think_plain", like_think["Next word, unbroken"])
say("like_think", like_think["Next word, punctuated"])
say("boy_think_plain", boy_think["Previous word, unbroken"])
say("boy_think", boy_think["Previous word, punctuated"])
assert abs(like_eat["Next word, unbroken"] - like_eat["Next word, punctuated"]) < 0.005
assert like_think.iloc[0] < like_eat.iloc[0] < like_think.iloc[1]
with_verbs = baselines.index[baselines["verb branches"] > 0]
assert list(with_verbs) == [("next", "punctuated"), ("both", "punctuated")]
assert baselines.loc["both", "root"].min() > 0.5
assert baselines["whole tree"].max() == 0

# What else does it need, and what about zog?
company = marked["zog's company"].value_counts()
say("zog", company.get("humans", 0), "")
say("zog_small", company["small animals"], "")
assert effects.loc["no change", "whole tree"] == whole["punctuated"] / n_seeds
assert effects.loc["no change", "zog"] == company.get("humans", 0) / n_seeds
named = {
    "unpredicted": "variant: not a target",
    "blank": "variant: a blank input",
    "blank_best": "variant: a blank input, repeats: False",
    "fast": "learning_rate: 0.03",
    "squared": "loss: squared, learning_rate: 0.1",
    "all": "template_weights: all 16",
    "without_8": "template_weights: without 8",
    "apart": "lexicon: large animals not animate",
}
for name in "unpredicted", "blank", "fast", "squared", "all":
    say(f"{name}_whole", effects.loc[named[name], "whole tree"], ".0%")
for name in "without_8", "apart":
    say(f"{name}_zog", effects.loc[named[name], "zog"], ".0%")
    assert not changes.loc[changes["change"] == named[name], "animals"].any()
together = effects["whole tree and zog"]
say("both", together["no change"], ".0%")
say("blank_both", together[named["blank"]], ".0%")
say("blank_best_both", together[named["blank_best"]], ".0%")
say("blank_best_correlation", effects.loc[named["blank_best"], "correlation"])
assert together.idxmax() == named["blank_best"] and together.max() < 0.5
sixteen = changes[changes["change"] == named["all"]]
broken = sixteen[~robustness.findings(sixteen)["whole tree"]]
assert broken["object required"].mean() < 0.2

# A test that it was not fitted to
summary = card.summary.set_index(["claim", "reading"])
assert not summary["fitted"].any()
for id, spec in ("T2", "g"), ("T4", ".2f"), ("T5", ".2f"):
    say(id, summary.loc[(id, "punctuated"), "median"], spec)
    say(f"{id}_plain", summary.loc[(id, "unbroken"), "median"], spec)
for id in "T4", "T5":
    say(f"{id}_paper", printed[id])
middle, place = summary["median"].unstack(), summary["place"].unstack()
assert middle.loc["T2"].max() < printed["T2"] / 2
assert middle.loc["T4", "unbroken"] < printed["T4"] < middle.loc["T4", "punctuated"]
assert middle.loc["T5", "unbroken"] < middle.loc["T5", "punctuated"] < printed["T5"]
assert place.loc["T4m"].to_dict() == {
    "unbroken": "within ours",
    "punctuated": "below ours",
}
assert summary.loc["T4", "strict_share"].to_dict() == {"unbroken": 0, "punctuated": 1}
assert abs(middle.loc["T4"].mean() - printed["T4"]) < 0.03
assert summary.loc["T5m", "share"].idxmax() == "punctuated"
rest = summary["verdict"].unstack().loc[["T1", "T3", "T6", "M1"]]
assert (rest["unbroken"] == rest["punctuated"]).all()

# The rest of the evidence
say("lowest", marked["lowest"].median())
say("highest", marked["highest"].median())
say("paper_lowest", theirs["lowest"])
say("paper_highest", theirs["highest"])
squared = changes.query("loss == 'squared'")
say("squared_highest", squared["highest"].median())
assert plain["cosine"].median() < paper.COSINE < marked["cosine"].median()
say("error", marked["error"].median())
paper_floor = paper.FINAL_ERROR - paper.LIKELIHOOD_ERROR
say("implied", paper_floor, ".3f")
a_step, a_word = floors["Floor, a step"], floors["Floor, a word"]
say("floor", a_step["punctuated"], ".3f")
say("floor_word", a_word["punctuated"], ".3f")
say("floor_word_16", a_word["punctuated, 16 templates"], ".3f")
rounding = 0.005 + 0.0005
assert a_step.iloc[:3].between(paper_floor - 0.035, paper_floor - rounding).all()
assert abs(a_word["punctuated, 16 templates"] - paper_floor) < rounding

# Solutions
assert with_stop.sister(".") == paper.GROUPS["object required"]
assert like_think["Next word, unbroken"] < gaps["think"] < gaps["eat"]
assert 1500 < paper.STREAM_LENGTHS[0] - len(classes.flatten(skewed)) < 2500
assert (implied - a_step[implied.index]).abs().max() < 0.005
