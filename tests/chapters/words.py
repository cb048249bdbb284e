"""The results that notebooks/words.ipynb quotes, and its assertions."""

CHANGES = [
    "n_hidden = 9; learning_rate = 0.3; momentum = 0.5; passes = 1; n_seeds = 3",
    "n_hidden = 1; passes = 0; n_seeds = 1",
]

# The chapter's steps are the package's, so its verdicts are the scorecard's.
assert settings == words.SETTINGS and range(n_seeds) == seeds.REPORT
assert np.array_equal(trials["ours"][-1].outputs, words.run(n_seeds - 1).outputs)
assert np.array_equal(trials["ours"][0].outputs, trial.outputs)

# A language of fifteen words
assert words.language.GRAMMAR.can_make("many years ago a boy and girl lived")
assert words.language.GRAMMAR.can_make("by the sea they played happily")

# Five bits a letter
assert paper.TABLE_2.items() <= codes.items()

# Training
shown = letter_errors(trial)[second : second + 9]
assert "".join(shown.query("error > 1")["letter"]) == "tgn"

# The sawtooth
printed = words.measures.figure_6()
first = boundaries.onsets(paper.PASSAGE)
quote("words_paper_first", printed["error"][first].mean(), ".2f")
quote("words_paper_later", printed["error"][~first].mean(), ".2f")
quote("words_ours_first", ours[first].mean(), ".2f")
quote("words_ours_later", ours[~first].mean(), ".2f")
quote("words_paper_mean", printed["error"].mean(), ".2f")
quote("words_paper_max", printed["error"].max(), ".1f")
assert ours[9] < 0.2  # the a of "ago"
assert medians["ideal"][3] > medians["ideal"][2]
assert medians["ours"][3] > medians["ours"][2]

# Cutting the stream
area = {name: found[name]["ROC area"].median() for name in found}
f = {name: found[name]["F"].median() for name in found}
for key, name in {
    "ours": "ours",
    "slow": "no momentum",
    "bigram": "bigram, error",
    "surprisal": "bigram, surprisal",
    "ideal": "ideal",
}.items():
    quote(f"words_area_{key}", area[name], ".2f")
    quote(f"words_f_{key}", f[name], ".2f")
quote("words_area_paper", detection(printed)["ROC area"], ".2f")
quote("words_f_paper", detection(printed)["F"], ".2f")
assert area["ours"] > area["bigram, surprisal"] > area["no momentum"]
assert area["ours"] > area["ideal"]
assert abs(area["ours, on training text"] - area["ours"]) < 0.01
assert abs(f["ours, on training text"] - f["ours"]) < 0.01
assert abs(area["no context"] - area["bigram, error"]) < 0.02
assert f["ideal"] > f["ours"] > f["bigram, surprisal"] > f["no momentum"]

# Where the error and the spaces disagree
assert means.loc["they", 4] > 2 * means.loc["many", 4]
assert years.mean().idxmin() == "many"

# The verdicts
claims = {claim.id: claim for claim in words.CLAIMS}
verdicts = card.summary.set_index("claim")
assert verdicts.index[verdicts["verdict"] != "replicates"].tolist() == ["W2"]
assert verdicts["verdict"]["W2"] == "partly" and verdicts["strict_share"]["W3"] < 0.2
assert verdicts["place"].tolist() == [
    "below ours",
    "above ours",
    "within ours",
    "within ours",
    "",
    "above ours",
]
assert all(claims["W6"].check(t)[1] for t in trials["untrained"][:3])
quote("words_w2_slow", sum(claims["W2"].check(t)[1] for t in trials["no momentum"]))
quote(
    "words_w4_memoryless", sum(claims["W4"].check(t)[1] for t in trials["no context"])
)

# Solutions
change = pruned.median() - found["ours"].median()
assert change["precision"] > 0.1 and change["recall"] < 0 < change["F"] < 0.1
