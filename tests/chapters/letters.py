"""The results that notebooks/letters.ipynb quotes, and its assertions."""

CHANGES = [
    "n_hidden = 9; learning_rate = 0.3; passes = 20; n_seeds = 3",
    "n_hidden = 1; passes = 0; n_seeds = 1",
]

from elman.seeds import REPORT

# The chapter's steps are the package's, so its verdicts are the scorecard's.
assert settings == letters.SETTINGS and range(n_seeds) == REPORT
assert codes == paper.CODES and np.array_equal(trials[0].outputs, outputs)
assert np.array_equal(trials[-1].outputs, letters.run(n_seeds - 1).outputs)
assert results.iloc[-1].to_dict() == outcomes(letters.CLAIMS, trials[-1])
verdicts = card.summary.set_index("claim")

# How good could it be?
assert runs["vowel"].max() <= 0.05 and runs["consonant"].max() <= 0.55
quote("letters_worst_vowels", runs["vowel"].max(), ".3f")
quote("letters_worst_consonants", runs["consonant"].max(), ".2f")

# Error marks the syllables
at_consonant = np.isin(list(paper.FIGURE_TARGETS), letters.CONSONANTS)
printed = np.array(paper.FIGURE_4)
quote("letters_paper_vowels", printed[~at_consonant].mean(), ".2f")
quote("letters_paper_consonants", np.nanmean(printed[at_consonant]), ".2f")
quote("letters_vowels", runs["vowel"].median(), ".4f")
quote("letters_consonants", runs["consonant"].median(), ".2f")

# Knowing part of the answer
tables = [letters.measures.steps(trial) for trial in trials]
quote("letters_bit1", np.median([t["bit 1"].mean() for t in tables]), ".4f")
quote("letters_bit4", np.median([t["bit 4"].mean() for t in tables]), ".3f")
quote("letters_paper_above", np.greater(paper.FIGURE_5A, paper.FIGURE_5B).sum())
quote("letters_no_exception", verdicts["held"]["L7"])
quote("letters_always_below", sum((t["bit 1"] < t["bit 4"]).all() for t in tables))

# Take the context away
assert expected.index[expected["with context"] > 0.5].tolist() == last
quote("letters_control_i", expected["without"]["i1"], ".2f")
quote("letters_control_u", expected["without"]["u1"], ".2f")
quote("letters_counts_u", expected["with context"]["u3"], ".2f")

# Where is the count kept?
assert after[middle].has_branch(last) and before[middle].has_branch(["u1", "u2", "u3"])
assert before[middle].has_branch(["i1", "i2"])
for name, group in ("before", untrained), ("after", trials):
    means = [type_means(t.hidden, places(t.symbols))[1] for t in group]
    distances = [np.linalg.norm(m[-3] - m[-2]) for m in means]  # u1 to u2
    quote(f"letters_u1_u2_{name}", np.median(distances), ".2f")

# Summary
assert verdicts.index[verdicts["verdict"] != "replicates"].tolist() == ["L7"]
assert verdicts.index[verdicts["place"] == "above ours"].tolist() == ["L1", "L3", "L4"]

# Solutions
assert abs(cost[~consonant].mean() - forgetful["vowel"].median()) < 0.03
assert (table.drop(columns=last).idxmax(axis=1)[:5] == "u2").all()
assert len(lost) == 1 and (strongest["From 1.0"] > 0.8).all()
