"""The results that notebooks/your_own.ipynb quotes, and its assertions."""

CHANGES = [
    "n_hidden = 10; smaller_sizes = [3]; n_sentences = 200\n"
    "passes = 1; learning_rate = 0.3; n_seeds = 2"
]


def holds(rows):
    return rows["holds"].eq(True).mean()


# Sweep over seeds and settings
assert holds(sizes["2 hidden units"]) <= 0.25 and holds(sizes["4 hidden units"]) >= 0.8
assert sizes["3 hidden units"]["agreement"].min() < 0.6
assert sizes["3 hidden units"]["agreement"].max() > 0.95

# Look inside
assert all(map(tree.has_branch, lexicon.values()))

# Exercises 1 and 2
assert abs(control["agreement"].median() - 0.5) < 0.02
one_step, through_time = (rows for _, rows in waits.groupby("bptt"))
assert one_step["agreement"].median() < 0.6 and holds(through_time) > 0.5

# Exercise 3
before, after = (rows for _, rows in infants.groupby("n_words"))
assert abs(before["word"] - before["part-word"]).median() < 0.01
quote("your_own_saffran", (after["word"] > after["part-word"]).sum())

# Exercise 4
assert rules["old syllables"].median() > 0.95
assert abs(rules["new syllables"].median() - 0.5) < 0.05
