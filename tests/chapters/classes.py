"""The results that notebooks/classes.ipynb quotes, and its assertions."""

CHANGES = [
    "n_hidden = 30; passes = 1; learning_rate = 0.1; loss = 'squared'; n_seeds = 2",
    "lexicon['NOUN-HUM'] = ['ann', 'bob']; lexicon['NOUN-AGRESS'].append('wolf')\n"
    "n_hidden = 9; passes = 0; n_seeds = 1",
]

# The code in view is the package's experiment, to the last bit.
assert dict(settings) == dict(classes.RECONSTRUCTION)
assert n_seeds == len(seeds.REPORT) == len(ours) == len(plain) == 40
assert classes.tree(classes.run(0)) == first_tree == ours["tree"][0]
assert classes.tree(classes.zog(trial)) == zog_tree

summary = verdict_table(CLAIMS, runs).summary.set_index(["reading", "claim"])
fitted, literal = summary.loc["reconstruction"], summary.loc["literal"]

# How well does it predict?
animals = np.isin(units, list(paper.GROUPS["animals"]))
for who in "boy", "lion":
    eating = measures.after(first, f"{who} eat")
    quote(f"classes_{who}_eats", first.outputs[eating][:, animals].sum(1).mean(), ".2f")
    quote(f"classes_{who}_eats_truly", truth[eating[0], animals].sum(), ".2f")
quote("classes_floor", floor, ".2f")
assert 1 - scores["network"]["error"] > (1 - floor) / 2
for score, sign in ("error", -1), ("likelihood error", -1), ("cosine", 1):
    ranked = [sign * scores[name][score] for name in ("bigram", "network", "trigram")]
    assert ranked == sorted(ranked)
assert errors["likelihoods"]["root of mean"] > paper.FINAL_ERROR
assert 0 <= errors["likelihoods"]["mean of roots"] - paper.FINAL_ERROR < 0.01

# Figure 7: a tree of words
assert all(
    measures.resemblance(first_tree)[x] for x in ("root", *measures.NOUN_BRANCHES)
)

# Two readings of the paper
assert all(tree.has_branch(["break", "smash"]) for tree in ours["tree"])
halved = classes.LITERAL.but(weight_range=0.5)
narrow = [classes.scores(classes.run(n, **halved))["cosine"] for n in range(10)]
quote("classes_literal_wide", plain["cosine"].iloc[:10].median(), ".2f")
quote("classes_literal_narrow", np.median(narrow), ".2f")

# The two questions
for name, rows in ("classes", ours), ("classes_literal", plain):
    quote(f"{name}_cosine", rows["cosine"].median(), ".3f")
    quote(f"{name}_correlation", rows["correlation"].median(), ".2f")
    quote(f"{name}_root", f"{rows['root'].sum()} of {len(rows)}")
three = ["S2", "S3", "S4"]
assert (fitted["share"][three] == 1).all() and (fitted["margin"][three] == 0.015).all()
assert list(fitted["place"][three]) == ["above ours", "above ours", "near ours"]
assert list(literal["place"][three]) == ["within ours", "within ours", "above ours"]
assert list(literal["verdict"][three]) == ["partly", "partly", "does not"]
assert (plain["error"] >= 1).sum() == 2
quote("classes_literal_beats", literal["held"]["S4"])
assert fitted["verdict"]["S9"] == literal["verdict"]["S9"] == "replicates"

# Was it learnt?
assert fitted["verdict"]["S8"] == "replicates"
found = measures.resemblance(literal_tree)
assert found["root"] and found["food"] and found["breakables"] and found["other things"]
assert found["large animals"] and not found["humans"] and not found["small animals"]
quote("classes_untrained_correlation", before["correlation"].median(), ".2f")
quote("classes_untrained_breakables", before["breakables"].sum())

# Beside the printed tree
assert ours[list(measures.NOUN_CLASSES)].all(axis=None)
assert ours["root"].all() and ours["correlation"].median() >= 0.87
quote("classes_living", fitted["held"]["S6a"])
quote("classes_animals", fitted["held"]["S6b"])
quote("classes_lowest", ours["lowest"].median(), ".2f")
quote("classes_highest", ours["highest"].median(), ".2f")
assert ours["lowest"].median() > 0.46 and ours["highest"].median() > 2.09
quote("classes_absent", fitted["held"]["S7a"])
assert fitted["held"]["S7b"] == fitted["held"]["S7c"] == literal["held"]["S7b"] == 0
verbs = measures.verbs_by_object(trial)
assert verbs["object required"] == {"like", "chase", "eat", "see"}
assert verbs["object optional"] == {"break", "smash", "move", "smell"}
quote("classes_like_chase", sum(t.has_branch(["like", "chase"]) for t in ours["tree"]))
assert literal["verdict"]["S6d"] == "replicates"
assert literal["verdict"]["S5"] == literal["verdict"]["S6a"] == "partly"

# Soft boundaries
quote("classes_soft", f"{fitted['median']['S10']:.2f}".replace("-", "−"))
assert fitted["share"]["S10"] == literal["share"]["S10"] == 1

# Figure 8: a word it has never seen
assert measures.zog_company(zog_tree) == "small animals"
assert zog_tree.has_branch(GROUPS["inanimates"] | GROUPS["small animals"] | {"zog"})
quote("classes_zog_human", fitted["held"]["Z1"])
quote("classes_literal_zog_human", literal["held"]["Z1"])
assert (fitted["verdict"]["Z1"], literal["verdict"]["Z1"]) == ("does not", "partly")
assert literal["strict_share"]["Z1"] == 0
lucky = [tree_from(classes.network(n), with_zog(n)) for n in range(n_seeds)]
quote(
    "classes_untrained_zog_human", [*map(measures.zog_company, lucky)].count("humans")
)
quote("classes_zog_same", round(n_seeds * fitted["strict_share"]["Z2"]))
quote("classes_zog_no_worse", fitted["held"]["Z2"])

# Why a small animal?
assert sources.iloc[:3, 0].max() < sources.iloc[3:, 0].min() / 2
assert sources.iloc[:3, 1].idxmin() == "small animals"
novel = classes.zog(trial)
opens = sum(sentence[0] == "zog" for sentence in novel.sentences)
quote("classes_zog_opens", opens / novel.symbols.count("zog"), ".0%")
assert all(tree.sister("zog") <= GROUPS["nouns"] for tree in grafted["its own"])
_, untaught, taught = counts["humans"]
assert untaught <= n_seeds / 5 and taught >= 4 * n_seeds / 5
quote("classes_zog_untaught", untaught)
quote("classes_zog_grafted", taught)

# Solutions
jobs = {
    "cookie": "food",
    "plate": "breakables",
    "lion": "small animals",
    "chase": "verbs",
}
for word, group in jobs.items():
    assert tree_from(trial.network, with_zog(seed, word)).sister("zog") <= GROUPS[group]
assert not set(paper.GROUPS.values()) & set(classes.tree(jumbled).branches)
assert abs(jumbled.error.mean() - scores["unigram"]["error"]) < 0.01
assert abs(classes.scores(forgetful)["cosine"] - scores["bigram"]["cosine"]) < 0.01
assert {"humans", "small animals", "large animals"} <= set(kept)
assert not {"food", "other things", "nouns", "verbs"} & set(kept)
