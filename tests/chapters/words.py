"""The results that notebooks/words.ipynb quotes, and its assertions."""

CHANGES = [
    "n_hidden = 9; learning_rate = 0.3; momentum = 0.5; passes = 1; n_seeds = 3",
    "n_hidden = 1; passes = 0; n_seeds = 1",
]

claims = {claim.id: claim for claim in words.CLAIMS}


def held(claim, name):
    return sum(claims[claim].check(one)[1] for one in groups[name])


# A language of fifteen words
for half in paper.PASSAGE[:8], paper.PASSAGE[8:14]:
    assert words.language.GRAMMAR.can_make(half), "We fitted it to this passage"

# Five bits a letter
assert paper.TABLE_2.items() <= codes.items(), (
    "those in its Table 2 simply count through the alphabet in binary"
)

# Training
assert range(n_seeds) == seeds.REPORT, "One network proves little, so we train forty"
assert np.array_equal(trials[-1].outputs, words.run(n_seeds - 1).outputs), (
    "kept the one whose error best picked out the first letters of words"
)
shown = errors[second : second + 9]
assert "".join(shown.query("error > 1")["letter"]) == "tgn", (
    "take the network by surprise, and the rest of each word is easy"
)

# The sawtooth
printed = np.array(paper.PASSAGE_ERROR)
first = boundaries.onsets(paper.PASSAGE)
quote("words_paper_first", printed[first].mean(), ".2f")
quote("words_paper_later", printed[~first].mean(), ".2f")
quote("words_ours_first", ours[first].mean(), ".2f")
quote("words_ours_later", ours[~first].mean(), ".2f")
for group in tables, ideal:
    curve = np.median([by_position(table) for table in group], axis=0)
    assert curve[1] < curve[0] / 10, (
        "Ours drops off a cliff after the first letter, as the ideal predictor's does."
    )
    assert curve[3] > curve[2], "The small bump at the fourth letter is real"

# Cutting the stream
assert (boundaries.peaks(ours) & ~first).sum() == 3, "Ours also cuts three words in two"
assert boundaries.peaks(ours)[9] and ours[9] < 0.05, (
    "The correct cut before ago comes from such a ripple too."
)
for curve in printed, ours:
    assert "aboy" in boundaries.cut(passage, boundaries.peaks(curve)), (
        "Both curves run a into boy"
    )
area = {name: np.median(values) for name, values in areas.items()}
quote("words_area_paper", paper_area, ".2f")
quote("words_area_ours", area["tuned"], ".2f")
quote("words_area_slow", area["no momentum"], ".2f")
quote("words_area_ideal", area["ideal"], ".2f")
assert max(areas["no context"] + areas["untrained"]) < min(areas["tuned"]), (
    "it takes both training and a context to make it so"
)
assert area["tuned"] > area["ideal"], "which is below our tuned networks"

# Where the error and the spaces disagree
assert means.loc["they", 4] > 2 * means.loc["many", 4], (
    "is the same five bits in the same place, and is much easier"
)
assert years.mean().idxmin() == "many", "the boundary before it is faintest after"

# Solutions
usual = np.median([table["error"].mean() for table in tables])
assert np.median([table["error"].mean() for table in jumbled]) > usual, (
    "It predicts worse"
)
assert np.median([roc_area(table) for table in jumbled]) > area["tuned"], (
    "and yet its ROC area rises"
)

# The audit quotes these, so that it need not train the same networks again.
quote("words_w2", held("W2", "tuned"))
quote("words_w2_slow", held("W2", "no momentum"))
quote("words_w3_tuned", held("W3", "tuned"))
quote("words_w3_untuned", held("W3", "no momentum"))
quote("words_w4_memoryless", held("W4", "no context"))
quote("words_area_memoryless", area["no context"], ".2f")
quote("words_paper_mean", printed.mean(), ".2f")
for key, group in {
    "slow": map(words.measures.letter_errors, groups["no momentum"]),
    "ideal": ideal,
}.items():
    f_scores = [words.measures.detection(table)["F"] for table in group]
    quote(f"words_f_{key}", np.median(f_scores), ".2f")

# A reader who edits the code has the networks tested on it too.
codes["a"] = "00000"
assert not test(net, [["a"]], 0).targets.any(), "Each letter becomes five bits"
