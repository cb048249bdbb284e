"""Lexical classes: the grammar, the interface, and a control for every claim."""

import pickle
from dataclasses import replace

import numpy as np
import pytest
from joblib.externals.loky.backend.reduction import dumps

from elman.claim import outcomes
from elman.experiments import classes
from elman.experiments.classes import lexicons, measures
from elman.measures import encode
from elman.paper import classes as paper
from elman.paper.tokens import CUT_OFF, FIGURE_9_LABELS
from elman.plots.tree_film import TreeFilm
from elman.seeds import CALIBRATION, generator

SEED = CALIBRATION[0]
CLAIMS = {claim.id: claim for claim in classes.claims.CLAIMS}
PETS = {
    "lexicon": {"PET": ["cat", "zog"], "DOES": ["eats", "naps"]},
    "templates": ["PET DOES"],
    "n_sentences": 500,
    "n_hidden": 10,
    "learning_rate": 0.5,
}

each_reading = pytest.mark.parametrize("reading", classes.READINGS)


@pytest.fixture(scope="module")
def trial():
    return classes.run(SEED)


@pytest.fixture(scope="module")
def untrained():
    return classes.run(SEED, passes=0)


@pytest.fixture(scope="module")
def shuffled(trial):
    """A network trained on words in random order, and tested on the real stream."""
    jumble = [generator(SEED, "shuffle").permutation(trial.symbols).tolist()]
    net = classes.train(classes.network(SEED), jumble)
    return classes.evaluate(net, trial.sentences, SEED)


@pytest.fixture(scope="module")
def marked():
    return classes.run(SEED, marker=True, n_sentences=2000)


def holds(claim, trial):
    return CLAIMS[claim].check(trial)[1]


def points_of(tree):
    """Place the leaves in space, so that clustering them gives the tree back."""
    squares, n = tree.cophenetic() ** 2, len(tree.labels)
    centre = np.eye(n) - 1 / n
    values, vectors = np.linalg.eigh(-centre @ squares @ centre / 2)
    return dict(zip(tree.labels, vectors * np.sqrt(values.clip(0)), strict=True))


def growing(tree, trial):
    points = points_of(tree)
    return replace(trial, hidden=np.array([points[word] for word in trial.symbols]))


def test_the_sizes_are_the_papers(trial):
    net = trial.network
    assert (net.W.shape, net.U.shape, net.V.shape) == ((150, 31), (150, 150), (31, 150))
    assert len(trial.sentences) == 10_000
    assert {len(sentence) for sentence in trial.sentences} == {2, 3}
    assert sorted(set(trial.symbols)) == sorted(paper.FIGURE_7.leaves)
    assert net.curve.steps[-1] == 6 * len(trial.symbols)


@each_reading
def test_each_reading_keeps_what_the_paper_states(reading):
    settings = classes.READINGS[reading]
    stated = "n_sentences", "n_hidden", "passes", "bptt", "feedback"
    assert [settings[name] for name in stated] == [10_000, 150, 6, 1, "hidden"]
    assert settings.templates == paper.TABLE_4
    for name, examples in (paper.TABLE_3 | {"NOUN-FOOD": ("cookie", "bread")}).items():
        assert set(examples) <= set(settings["lexicon"][name])


def unmade(lexicon):
    """The printed sentences that a lexicon cannot make."""
    grammar = classes.LITERAL.but(lexicon=lexicon).grammar
    made = [" ".join(sentence) for sentence in grammar.sentences()]
    printed = [" ".join(sentence) for sentence in paper.TABLE_5]
    for labels in FIGURE_9_LABELS.values():
        printed += [label.lower() for label in labels.values()]
    assert len(printed) == 7 + 2 * 52

    def is_made(label):
        if label.endswith(CUT_OFF):
            return any(one.startswith(label.removesuffix(CUT_OFF)) for one in made)
        return label in made

    return {label for label in printed if not is_made(label)}


@each_reading
def test_each_reading_makes_every_printed_sentence(reading):
    assert unmade(classes.READINGS[reading]["lexicon"]) == set()


def test_classes_with_no_overlaps_do_not():
    assert {"dog move mouse", "boy smell", "man eat girl"} < unmade(lexicons.lexicon())


@pytest.mark.parametrize(("word", "other"), [("boy", "girl"), ("girl", "boy")])
def test_the_literal_lexicon_gives_the_52_sentences_of_figure_9(word, other):
    possible = classes.LITERAL.grammar.sentences()
    found = [one for one in possible if one.count(word) == 1 and other not in one]
    assert len(found) == 52
    assert sum(one[0] == word for one in found) == 37


def test_a_trial_has_one_row_a_word_and_the_next_word_as_target(trial):
    n = len(trial.symbols)
    assert trial.symbols == [word for sentence in trial.sentences for word in sentence]
    assert trial.targets.shape == trial.outputs.shape == (n, 31)
    assert trial.hidden.shape == (n, 150)
    following = [paper.BITS[unit] for unit in trial.targets.argmax(axis=1)]
    assert following == trial.symbols[1:] + trial.symbols[:1]
    rerun = trial.network.run(encode(trial.symbols, paper.BITS))
    assert np.array_equal(rerun.outputs, trial.outputs)


def test_a_trials_settings_repeat_it_and_another_seed_does_not():
    first = classes.run(SEED, n_sentences=50)
    assert np.array_equal(classes.run(SEED, **first.settings).hidden, first.hidden)
    assert classes.run(SEED + 1, **first.settings).sentences != first.sentences


def test_slips_are_named(trial):
    with pytest.raises(TypeError, match="no setting 'rate'"):
        classes.run(rate=0.1)
    with pytest.raises(ValueError, match="'unicorn' is not a word"):
        classes.zog(trial, "unicorn")
    with pytest.raises(ValueError, match="'cats fly' is not one of"):
        lexicons.lexicon(["cats fly"])
    with pytest.raises(ValueError, match="no sentence begins 'eat'"):
        measures.after(trial, "eat")


def test_zogs_input_weights_stay_as_initialised(trial):
    start, novel = classes.network(SEED).W, classes.zog(trial)
    moved = (start != novel.network.W).any(axis=0)
    assert [paper.BITS[unit] for unit in np.flatnonzero(~moved)] == ["(spare)", "zog"]
    assert set(novel.symbols) ^ set(trial.symbols) == {"man", "zog"}
    assert list(map(len, novel.sentences)) != list(map(len, trial.sentences))


def test_a_readers_own_grammar_goes_through_the_same_steps():
    pets = classes.run(SEED, **PETS)
    sides = {frozenset(words) for words in PETS["lexicon"].values()}
    assert set(classes.tree(pets).root_split()) == sides
    assert classes.scores(pets)["cosine"] > 0.95
    # The reader has a zog already, so the novel word needs another name.
    assert set(classes.zog(pets, "cat").symbols) == {"zog", "zog'", "eats", "naps"}


def test_a_silent_network_has_the_error_that_the_paper_gives_it(trial):
    assert classes.scores(trial, 0 * trial.outputs)["error"] == paper.SILENT_ERROR


def test_the_yardsticks_improve_with_their_history(trial):
    guesses = measures.yardsticks(trial)
    errors = [classes.scores(trial, guess)["error"] for guess in guesses.values()]
    assert list(guesses) == ["unigram", "bigram", "trigram", "likelihoods"]
    assert np.all(np.diff([1, *errors]) < 0)


def test_the_likelihoods_approach_the_grammars_own_odds(trial):
    steps = measures.after(trial, "boy eat")
    assert {(trial.symbols[t - 1], trial.symbols[t]) for t in steps} == {("boy", "eat")}
    odds = classes.SETTINGS.grammar.next_word("boy eat")
    exact = [odds.get(word, 0) for word in paper.BITS]
    assert np.abs(measures.likelihoods(trial)[steps] - exact).max() < 0.1


def test_zogs_company_is_the_smallest_group_that_fits():
    assert measures.zog_company(paper.FIGURE_8) == "humans"
    for word, group in ("dog", "small animals"), ("see", "verbs"):
        assert measures.zog_company(paper.FIGURE_7.renamed({word: "zog"})) == group


TREES = ["S5", "S6a", "S6b", "S6c", "S6d", "S6", "S7a", "S7b", "S7c", "S7"]
LEARNT = ["S2", "S3", "S4", "S5", "S6a", "S6b", "S6c", "S6d", "S8", "S9", "S10"]


@pytest.mark.parametrize("claim", ["S1", *LEARNT])
def test_a_trained_network_passes(claim, trial):
    assert holds(claim, trial)


@pytest.mark.parametrize("control", ["untrained", "shuffled"])
def test_a_network_that_has_not_learnt_the_order_passes_only_claims_set_aside(
    control, request
):
    found = outcomes(CLAIMS.values(), request.getfixturevalue(control))
    assert [id for id in found if found[id].holds and not CLAIMS[id].aside] == []


def test_s1_fails_without_the_two_word_sentences():
    weights = [float(len(template) == 3) for template in paper.TABLE_4]
    control = classes.run(SEED, passes=0, template_weights=weights)
    assert CLAIMS["S1"].check(control) == (30_000, False)


def test_s2_fails_if_the_outputs_are_slow_to_turn_off(trial):
    slow = replace(trial, settings=trial.settings.but(learning_rate=1e-6))
    assert not holds("S2", slow) and not CLAIMS["S2"].strict(slow)


@pytest.mark.parametrize(
    ("guess", "passed", "strictly"),
    [
        ("unigram", set(), set()),
        ("bigram", {"S2", "S3"}, {"S2"}),
        ("likelihoods", {"S2", "S3", "S4", "S9"}, {"S2", "S3", "S4"}),
    ],
)
def test_the_scores_are_judged_against_counting(guess, passed, strictly, trial):
    counted = replace(trial, outputs=measures.yardsticks(trial)[guess])
    found = outcomes([CLAIMS[id] for id in ("S2", "S3", "S4", "S9")], counted)
    assert {id for id in found if found[id].holds} == passed
    assert {id for id in found if found[id].strict} == strictly


def test_s8_fails_if_the_classes_are_there_before_training(trial, monkeypatch):
    monkeypatch.setattr(classes.simulation, "network", lambda *_: trial.network)
    assert CLAIMS["S8"].check(trial) == (9, False)


def test_s9_needs_more_than_nouns_and_verbs(trial):
    coarse = measures.likelihoods(trial)
    for kind in "nouns", "verbs":
        units = np.isin(paper.BITS, list(paper.GROUPS[kind]))
        coarse[:, units] = coarse[:, units].mean(axis=1, keepdims=True)
    assert not holds("S9", replace(trial, outputs=coarse))


def test_s9_fails_if_the_word_itself_is_predicted(trial):
    hinted = measures.likelihoods(trial) + 0.15 * trial.targets
    cosine, held = CLAIMS["S9"].check(replace(trial, outputs=hinted))
    assert cosine > CLAIMS["S9"].check(trial)[0] and not held


def test_s10_fails_if_every_boundary_is_nearly_as_sharp(trial):
    words = encode(trial.symbols, paper.BITS)
    apart = replace(trial, hidden=np.c_[trial.hidden, 10 * np.eye(31)[words]])
    assert CLAIMS["S10"].check(apart) == (CLAIMS["S10"].check(trial)[0], False)


def test_s10_fails_if_the_gaps_ignore_what_classes_share(trial):
    swaps = {"humans": "object absent", "food": "object required"}
    names = {}
    for one, other in swaps.items():
        pairs = zip(*(sorted(paper.GROUPS[x]) for x in (one, other)), strict=False)
        for a, b in pairs:
            names |= {a: b, b: a}
    assert holds("S10", growing(paper.FIGURE_7, trial))
    assert not holds("S10", growing(paper.FIGURE_7.renamed(names), trial))


def test_the_verbs_are_sorted_as_tables_3_and_4_have_them():
    for marker in False, True:
        settings = classes.LITERAL.but(passes=0, n_sentences=1000, marker=marker)
        assert measures.verbs_by_object(classes.run(SEED, **settings)) == {
            "object absent": {"think", "sleep", "exist"},
            "object required": {"like", "chase", "eat", "see", "smash"},
            "object optional": {"move", "break", "smell"},
        }


@pytest.fixture(scope="module")
def literal():
    return classes.run(SEED, **classes.LITERAL.but(passes=0, n_sentences=1000))


def test_figure_7_passes_with_the_values_that_we_quote_for_it(literal):
    found = outcomes([CLAIMS[id] for id in TREES], growing(paper.FIGURE_7, literal))
    for id, outcome in found.items():
        assert outcome[:2] == (CLAIMS[id].printed, True), id


@pytest.mark.parametrize(
    ("one", "other", "broken"),
    [
        ("see", "dog", {"S5", "S6a", "S6b", "S6c", "S6"}),
        ("dog", "lion", {"S6c", "S6"}),
        ("car", "plate", {"S6d", "S6"}),
        ("sleep", "smash", {"S7a", "S7"}),
        ("eat", "break", {"S7b", "S7"}),
        ("eat", "see", {"S7"}),
        ("move", "see", {"S7c"}),
    ],
)
def test_two_words_that_change_places_break_only_their_own_groupings(
    one, other, broken, literal
):
    swapped = growing(paper.FIGURE_7.renamed({one: other, other: one}), literal)
    assert {id for id in TREES if not holds(id, swapped)} == broken


@pytest.mark.parametrize(
    ("tree", "verdicts"),
    [
        (paper.FIGURE_8, (True, True)),
        (paper.FIGURE_7.renamed({"man": "zog"}), (True, False)),
        (paper.FIGURE_8.renamed({"zog": "dog", "dog": "zog"}), (False, False)),
    ],
)
def test_z1_asks_of_zog_no_more_than_man_does(tree, verdicts, literal, monkeypatch):
    novel = growing(tree, classes.zog(literal))
    monkeypatch.setattr(classes.simulation, "zog", lambda _: novel)
    assert outcomes([CLAIMS["Z1"]], replace(literal))["Z1"][1:] == verdicts


def test_z2_blames_zog_only_for_what_new_sentences_would_not_do(monkeypatch):
    # With no context, new sentences cannot change a word's state.
    still = classes.run(SEED, passes=0, feedback="none", n_sentences=1000)
    usual, novel = classes.tree(still), classes.zog(still)
    near, far = usual.leaves[0], usual.leaves[-1]
    for names, verdict in ({}, True), ({near: far, far: near}, False):
        tree = usual.renamed(names).renamed({"man": "zog"})
        grown = growing(tree, novel)
        monkeypatch.setattr(classes.simulation, "zog", lambda _, grown=grown: grown)
        assert outcomes([CLAIMS["Z2"]], replace(still))["Z2"][1:] == (verdict, verdict)


def test_the_claims_can_be_sent_to_a_sweeps_workers():
    arrived = pickle.loads(dumps(classes.CLAIMS))
    assert [claim.id for claim in arrived] == [claim.id for claim in classes.CLAIMS]


def test_a_marker_is_not_a_word(marked):
    n_words = len(marked.symbols) - len(marked.sentences)
    assert CLAIMS["S1"].check(marked)[0] == measures.is_word(marked).sum() == n_words
    assert sorted(classes.tree(marked).labels) == list(paper.WORDS)
    assert len(measures.boundaries(marked)) == 9 * 8 / 2
    film = classes.network(SEED, marked.settings)
    film.snapshots = {0: film.copy(), 1: marked.network}
    assert TreeFilm(film, marked.sentences).trees[1].branches == (
        classes.tree(marked).branches
    )


def test_each_bar_of_a_prediction_stands_over_its_word(trial):
    ax = classes.figures.prediction(trial, "boy smash")
    words = [label.get_text() for label in ax.get_xticklabels()]
    bars = dict(zip(words, ax.containers[0].datavalues, strict=True))
    rings = dict(zip(words, ax.collections[0].get_offsets()[:, 1], strict=True))
    for heights in bars, rings:
        assert set(sorted(heights, key=heights.get)[-2:]) == {"glass", "plate"}
