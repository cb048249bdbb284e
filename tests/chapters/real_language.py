"""The results that notebooks/real_language.ipynb quotes, and its assertions."""

CHANGES = [
    "n_seeds = 1; most_units = 60; word_hidden = 9; word_passes = 2; word_rate = 0.3; "
    "letter_hidden = 9; letter_passes = 1; threshold = 1; "
    "model_hidden = 9; model_passes = 1"
]

# Against counting, and against no learning
assert not classes["diverged"].any()
for name, column in {
    "tuned": "tuned, four vectors",
    "after": "tuned, Elman's vector",
    "plain": "plain, Elman's vector",
    "untrained_after": "untrained, Elman's vector",
    "untrained": "untrained, four vectors",
    "fine": "exact tags",
}.items():
    quote(f"real_language_{name}", classes[column].median(), ".2f")
quote("real_language_ppmi", ppmi["PPMI and SVD"], ".2f")
quote("real_language_chance", chance, ".2f")
quote(
    "real_language_ppmi_fine",
    agreement(words, counted, data.tags()),
    ".2f",
)
assert scores["tuned, Elman's vector"].median() < scores["tuned, four vectors"].median()
assert tree.cophenetic(["she", "alice", "his"])[0].argsort().tolist() == [0, 1, 2]
assert tree.cophenetic(["his", "the", "she"])[0].argsort().tolist() == [0, 1, 2]
assert abs(scores["tuned, four vectors"].median() - ppmi["PPMI and SVD"]) < 0.02
assert nearest["alice"] == "she" and nearest["queen"] == "king"

# Which clue is best?
assert not found["diverged"].any()
names = ["untrained", "plain", "error", "entropy", "both", "2", "3", "5"]
for name, value in zip(names, [*f_scores.median(), *ngrams.values()], strict=True):
    if name != "3":
        quote(f"real_language_f_{name}", value, ".2f")
median = f_scores.median()
assert median["tuned, error peaks"] + 0.1 < median["tuned, entropy peaks"]
assert (
    median["tuned, both ways"]
    > ngrams["3-grams, both ways"]
    > ngrams["2-grams, both ways"]
)
assert abs(median["tuned, both ways"] - ngrams["5-grams, both ways"]) < 0.02
assert cuts[steps][true[steps]].all() and cuts[steps][~true[steps]].sum() == 3
assert {"ing", "ed", "no", "thing", "ce", "hers", "ister"} <= set(pieces[:48])

# Surprisal
assert not language["diverged"].any()
quote("real_language_perplexity", language["perplexity"].median(), ".0f")
quote("real_language_kneser_ney", model.report.kneser_ney, ".0f")
for name, effect in zip(["pronouns", "nouns", "far"], effects.values(), strict=True):
    quote(f"real_language_{name}", effect.median(), "z.1f")
pronouns, near, far = (effect.median() for effect in effects.values())
assert pronouns > 2 * near and near > 0.5 and abs(far) < 0.1
assert language["perplexity"].max() < model.report.kneser_ney
assert model.next_word("said the Mock")["turtle"] > 0.85

# Solutions
assert agreement(words, cluster.combine(*control.values()), parts) < chance + 0.05
alone = {name: agreement(words, cluster.combine(v), parts) for name, v in views.items()}
assert min(alone, key=alone.get) == "input weights"
assert max(alone, key=alone.get) == "after"
assert alone["after"] < agreement(words, vectors, parts)
assert whole[1] == 0
