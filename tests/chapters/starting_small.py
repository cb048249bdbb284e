"""The results that notebooks/starting_small.ipynb quotes, and its assertions."""

CHANGES = [
    "semantic = True; weight_range = 0.3; n_hidden = 16; n_words = 500; "
    "passes = 1; n_seeds = 1"
]

# The language
quote("starting_small_length", language.mean_length, ".1f")
quote("starting_small_complex", 1 - (1 - 0.6) * (1 - 0.6 / 2), ".0%")
assert abs(shapes.str.contains("who").mean() - 0.72) < 0.01
assert len(language.words) == 26 - 4

# Three ways to grow up
packaged = runs.query("regime == 'memory' and seed == 0")["trial"].item()
assert all(map(np.array_equal, net.weights, packaged.network.weights))
assert learning_rates == {
    regime: starting_small.tuned(regime).learning_rate for regime in learning_rates
}
for opening in "boy who dogs chase", "boys who dog chases":
    last = net.run(encode(f". {opening}".split(), language.words)).outputs[-1]
    top = {language.words[unit] for unit in np.argsort(-last)[:4]}
    assert top <= set(language.next_word(opening))
medians = runs.groupby("regime")[columns].median()
assert n_seeds == 5 and (medians["divergence"] < medians["trigram"] / 2).all()
assert (medians["depth 1"] > 0.95).all() and (medians["depth 2"] < 0.8).all()

# Who is right?
assert (groups.size() == 20).all() and not study["diverged"].any()
n_learnt = outcome["learnt"]
for size, weights in ("large", 1.0), ("medium", 0.3), ("small", 0.1):
    shown = {"large": 1, "medium": 2, "small": 3}[size]
    for regime in starting_small.REGIMES[:shown]:
        quote(f"starting_small_{size}_{regime}", n_learnt[weights, False, regime], "d")
paired = study.pivot(
    index=["weight_range", "semantic", "seed"], columns="regime", values="divergence"
).sort_index()
ratios = paired.div(paired["whole"], axis=0)
for regime in "input", "memory":
    with_meanings = ratios.loc[1.0, True][regime]
    quote(f"starting_small_{regime}_cost", with_meanings.median() - 1, ".0%")
    assert (with_meanings > 1).sum() >= 15  # a sign test gives p < 0.05
    small = ratios.loc[0.1][regime]  # two stalled networks may tie
    assert (small < 1).sum() > 3 * (small > 1).sum()
assert 6 <= (ratios.loc[1.0, False]["input"] > 1).sum() <= 14
assert (ratios.loc[1.0, False]["memory"] > 1).sum() >= 15
shares_learnt = n_learnt.unstack() / 20
assert not ((shares_learnt["whole"] <= 0.2) & (shares_learnt["memory"] >= 0.8)).any()
assert (shares_learnt.loc[0.1]["whole"] <= 0.2).all()
assert (shares_learnt.loc[0.1]["input"] > shares_learnt.loc[0.1]["memory"]).all()
assert (shares_learnt.loc[1.0]["whole"] > shares_learnt.loc[0.1]["input"]).all()
assert (abs(outcome["depth 3"] - 0.5) < 0.05).all()

# Inside the network
single, double = parts[:2]
who, noun, verb, last = (
    np.linalg.norm(single[a] - double[b]) for a, b in [(1, 3), (2, 4), (3, 5), (3, 6)]
)
assert max(noun, verb) < 0.5 and min(who, last) > 1
assert double[[0, 2, 4], 0].max() < 0 < double[[1, 3], 0].min()
assert gaps[0][-1] > gaps[1][-1] > gaps[2][-1]
quote("starting_small_gap_1", gaps[0][-1], ".2f")
quote("starting_small_gap_3", gaps[2][-1], ".2f")

# Solutions
assert np.allclose(practice, [0.3, 0.0375, 0.0047], rtol=0.2)
assert through_time["depth 2"].median() > 0.9
quote("starting_small_bptt_2", through_time["depth 2"].median(), ".2f")
quote("starting_small_bptt_3", through_time["depth 3"].median(), ".2f")
assert starting_small.learnt(with_tanh).all()
