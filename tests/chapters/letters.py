"""The results that notebooks/letters.ipynb quotes, and its assertions."""

CHANGES = [
    "n_hidden = 9; learning_rate = 0.3; passes = 20; n_seeds = 3",
    "n_hidden = 1; passes = 0; n_seeds = 1",
]

from elman.seeds import REPORT

# The stream and the network
assert codes == paper.CODES, (
    "six bits, which Elman loosely modelled on the features of speech sounds"
)
assert np.array_equal(trials[-1].outputs, letters.run(n_seeds - 1).outputs), (
    "we again use the package's defaults, with no tuning"
)

# Error marks the syllables
assert range(n_seeds) == REPORT, "We train forty"
assert runs["vowel"].max() <= 0.05 and runs["consonant"].max() <= 0.55, (
    "Very near, and no run fails."
)
at_consonant = np.isin(list(paper.FIGURE_TARGETS), letters.CONSONANTS)
paper_vowels = np.array(paper.FIGURE_4)[~at_consonant].mean()
quote("letters_paper_vowels", paper_vowels, ".2f")
quote("letters_vowels", runs["vowel"].median(), ".4f")

# Knowing part of the answer
tables = [letters.measures.steps(trial) for trial in trials]
quote("letters_bit1", np.median([t["bit 1"].mean() for t in tables]), ".4f")
quote("letters_bit4", np.median([t["bit 4"].mean() for t in tables]), ".3f")
excess = np.subtract(paper.FIGURE_5A, paper.FIGURE_5B).round(2)
# The figure was read to within 0.01.
assert sum(excess > 0.01) >= 2, "His own figure has exceptions"
quote("letters_always_below", sum((t["bit 1"] < t["bit 4"]).all() for t in tables))

# Take the context away
assert expected.index[expected["with context"] > 0.5].tolist() == last, (
    "the network expects a consonant after the last vowel of each syllable, and "
    "nowhere else"
)
quote("letters_control_u", expected["without"]["u1"], ".2f")

# Where is the count kept?
for same_letter in ["i1", "i2"], ["u1", "u2", "u3"]:
    assert before[middle].has_branch(same_letter), (
        "Before training, the states group by the letter just read."
    )
assert after[middle].has_branch(last), (
    "the last vowels of the three syllables (blue) come together"
)
quote("letters_branch_after", sum(tree.has_branch(last) for tree in after))
assert not any(tree.has_branch(last) for tree in before), "and in no untrained one"


def u1_to_u2(trial):
    places = np.array(letters.measures.places(trial.symbols))
    u1, u2 = (trial.hidden[places == place].mean(axis=0) for place in ("u1", "u2"))
    return np.linalg.norm(u1 - u2)


was, now = (np.median([u1_to_u2(t) for t in group]) for group in (untrained, trials))
assert now > 2 * was, "Training moves them apart too."

# Summary
assert runs["vowel"].max() < paper_vowels / 10, (
    "Every one of our networks predicts the vowels far more accurately than the one "
    "that he drew."
)

# Solutions
assert (table.drop(columns=last).idxmax(axis=1) == "u2").all(), (
    "Of the rest, u2 is by far the slowest"
)
assert len(lost) == 1, "one network is still lost at the end of the stream"
trapped = trials[lost[0]]
trace = trapped.network.run(to_features(trapped.symbols), context=np.ones(n_hidden))
strongest = np.argsort(trapped.network.U.diagonal())[-3:]
assert trace.hidden[:, strongest].mean(axis=0).min() > 0.8, (
    "once they are on, they keep themselves on"
)

# A reader who edits the code has the networks tested on it too.
codes["b"] = (0, 0, 0, 0, 0, 0)
assert not train_and_test(0, passes=0).targets.any(axis=1).all(), (
    "The network sees each letter as six bits"
)
