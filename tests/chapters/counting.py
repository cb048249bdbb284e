"""The results that notebooks/counting.ipynb quotes, and its assertions."""

from elman.experiments.counting.measures import leading_rates

CHANGES = ["n_hidden = 4; learning_rate = 0.3; passes = 2; longest = 4; n_seeds = 1"]

# The chapter's steps are the package's.
assert settings == counting.SETTINGS and range(n_seeds) == elman.seeds.REPORT
assert language.rules == counting.GRAMMAR.rules
assert np.array_equal(first.U, counting.train(counting.network(0), counts).U)

# Reach
assert (runs["reach"] >= longest).all() and runs["reach"].max() <= 2 * longest
quote("counting_beyond", (runs["reach"] > longest).sum())
quote("counting_reach", counting.reach(net))

# The mechanism
a, b = points["a"], points["b"]
assert abs(a.rates).max() < 1 and abs(b.rates[0]) > 1 > abs(b.rates[1])
assert a.rates[0] < 0 and b.rates[0] < 0
assert abs(a.axis).argmax() != abs(b.axis).argmax()
products = [abs(leading_rates(trial.network).prod()) for trial in trials]
quote("counting_product", spread(products))
quote(
    "counting_distance", np.linalg.norm(net.run([0] * 10).hidden[-1] - a.state), ".3f"
)

# The stored study
assert (by_way.size() == 320).all()
quote("counting_found", rules.loc[(80, 2, 0.05, "falling"), "Learn all ten"])
quote("counting_constant", rules.loc[(80, 2, 0.05, "constant"), "Learn all ten"])
quote("counting_elman", rules.loc[(1, 2), "Best reach"].max())
four = reach.query("bptt == 1 and n_hidden == 4")["reach"]
assert len(four) == 960
quote("counting_elman_four", (four > 5).sum())
assert rules.loc[1, "Learn all ten"].sum() == 0

verdicts = verdict_table(counting.CLAIMS, results).summary.set_index("claim")["verdict"]
assert (verdicts.drop("C6") == "replicates").all() and verdicts["C6"] == "does not"
assert all(
    abs(fixed_point(trial.network, "a").axis).argmax()
    != abs(fixed_point(trial.network, "b").axis).argmax()
    for trial in trials
)
(odd,) = results.index[[not outcome.holds for outcome in results["C3"]]]
assert [k for k, outcome in enumerate(results["C4"]) if not outcome.holds] == [odd]
assert leading_rates(trials[odd].network).imag.all()

# The solutions
assert np.mean(guesses == targets) > np.mean(inputs == targets) > 0.7
assert max(nudged[0.99], nudged[1.01]) < longest
assert np.median(history) < longest
