from dataclasses import replace

import numpy as np
import pytest
from scipy.cluster import hierarchy
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import squareform

from elman.experiments import classes
from elman.experiments.classes import tokens
from elman.experiments.classes.tokens import measures
from elman.experiments.classes.tokens.claims import BURN_IN, CLAIMS
from elman.experiments.classes.tokens.tree import TokenTree
from elman.measures import principal_components, type_means
from elman.network import SRN
from elman.paper import tokens as paper
from elman.paper.classes import BITS, GROUPS
from elman.trees import Tree
from tools.token_tree import WEIGHT_RANGES

CHECK = {claim.id: claim.check for claim in CLAIMS}


@pytest.fixture(scope="module")
def trial():
    return classes.run(1000)


@pytest.fixture(scope="module")
def untrained():
    return classes.run(1000, passes=0)


@pytest.fixture(scope="module")
def forgetful():
    return classes.run(1000, passes=0, feedback="none")


@pytest.fixture(scope="module")
def punctuated():
    return classes.run(1000, passes=0, marker=True, n_sentences=2000)


def shuffled(trial, word=None):
    """Deal out the states afresh, among one word's tokens or among all."""
    rows = np.flatnonzero([word in (None, symbol) for symbol in trial.symbols])
    hidden = trial.hidden.copy()
    hidden[rows] = hidden[np.random.default_rng(0).permutation(rows)]
    return replace(trial, hidden=hidden)


def cut(trial, n):
    return replace(trial, hidden=trial.hidden[:n], symbols=trial.symbols[:n])


@pytest.mark.parametrize("word", measures.PAIR)
def test_our_sentences_fit_the_printed_labels_one_for_one(word):
    ours, printed = measures.figure_9_labels(word), paper.FIGURE_9_LABELS[word].values()
    fits = np.array(
        [
            [x.startswith(label[:-1]) if "~" in label else x == label for x in ours]
            for label in printed
        ]
    )
    assert fits.shape == (52, 52)
    assert fits[linear_sum_assignment(fits, maximize=True)].all()


def test_the_measures_count_what_figure_9_shows():
    boy, girl = map(measures.printed_figure_9, measures.PAIR)
    assert (measures.together(boy), measures.together(girl)) == (35 / 37, 31 / 37)
    assert (measures.together(boy, "final"), measures.by_verb(boy)) == (4 / 15, 1)
    assert measures.by_verb(girl) == 14 / 15  # man eat GIRL joins initial tokens


def test_figure_9_takes_each_sentence_s_first_token(trial):
    def state(sentence, place):
        before = trial.sentences[: trial.sentences.index(sentence.split())]
        return trial.hidden[sum(map(len, before)) + place].astype(float)

    steps = measures.occurrences(trial, "sleep")["boy SLEEP"]
    assert len(steps) == trial.sentences.count(["boy", "sleep"])
    assert np.array_equal(trial.hidden[steps[0]], state("boy sleep", 1))

    tree = measures.figure_9(trial, "boy")
    a, b, height = tree.joins[0]
    pair = [tree.labels[n] for n in (a, b)]
    x, y = (state(s.lower(), s.split().index("BOY")) for s in pair)
    assert height == pytest.approx(np.linalg.norm(x - y))


def test_matched_tokens_come_after_the_same_words(trial):
    contexts, boy, girl = measures.matched(trial)
    text = " " + " ".join(trial.symbols) + " "
    for word, states in ("boy", boy), ("girl", girl):
        step = len(text[: text.index(f" {contexts[5]} {word} ")].split()) + 2
        assert np.array_equal(states[5], trial.hidden[step])


def test_likeness_tells_a_shifted_copy_from_a_mirrored_one():
    a = np.random.default_rng(0).normal(size=(20, 5))
    assert list(measures.likeness(a, a + 3).values()) == pytest.approx([1, 1])
    assert list(measures.likeness(a, -a).values()) == pytest.approx([1, -1])


def test_memory_measures_a_known_rate(untrained):
    # Each unit hears only itself, and is nearly linear: the slope 1/4 times 2.
    net = untrained.network.copy()
    net.W, net.U = net.W / 10 - 1, 2 * np.eye(net.n_hidden)
    net.b = 0 * net.b
    leaky = classes.evaluate(net, untrained.sentences[:2000])
    assert CHECK["M1"](leaky) == (pytest.approx(0.5, abs=0.005), True)


def test_decay_tells_a_power_law_from_an_exponential():
    fit = measures.decay(np.r_[2, 1 / np.arange(1, 9)])
    assert fit["power law"] == pytest.approx(1) and fit["exponential"] < 0.95


def test_principal_components_find_the_long_axis():
    points = np.array([[-3, -4], [3, 4], [-0.4, 0.3], [0.4, -0.3]]) + 7
    coordinates, shares = principal_components(points)
    assert coordinates == pytest.approx(
        np.array([[-5, 0], [5, 0], [0, -0.5], [0, 0.5]])
    )
    assert shares == pytest.approx([100 / 101, 1 / 101])


def test_a_token_tree_folds_branches_of_one_word():
    tree = TokenTree.cluster(np.c_[[0, 1, 10, 11, 13, 50, 51]], "aabbacc")
    pieces = sorted(zip(tree.words, tree.sizes, strict=True))
    assert pieces == [("a", 1), ("a", 2), ("b", 2), ("c", 2)]
    assert tree.whole == ["b", "c"]


def test_folding_keeps_the_heights_at_which_words_meet(trial):
    small, types = cut(trial, 600), classes.tree(cut(trial, 600))
    heights = squareform(
        hierarchy.cophenet(hierarchy.linkage(small.hidden, "complete"))
    )
    means = type_means(type_means(heights, small.symbols)[1].T, small.symbols)[1]
    pairs = np.triu_indices(len(means), 1)
    expected = np.corrcoef(means[pairs], types.cophenetic()[pairs])[0, 1]
    tree = TokenTree.cluster(small.hidden, small.symbols)
    assert tree.correlation(types) == pytest.approx(expected)


def test_single_linkage_follows_a_chain_that_complete_linkage_cuts():
    chain = np.c_[[0, 2, 4.1, 6.3, 9]]
    assert TokenTree.cluster(chain, "aaaab", "single").whole == ["a", "b"]
    assert TokenTree.cluster(chain, "aaaab", "complete").whole == ["b"]


@pytest.mark.parametrize("linkage", WEIGHT_RANGES)
def test_the_stored_trees_are_those_of_the_present_settings(linkage, trial):
    first = classes.run(0, weight_range=WEIGHT_RANGES[linkage])
    tree = tokens.tree.stored(first, linkage)
    assert sorted(np.repeat(tree.words, tree.sizes)) == sorted(first.symbols)
    assert tokens.tree.stored(trial, linkage) is None


def test_a_tree_survives_storage(trial, tmp_path, monkeypatch):
    tree = tokens.tree.stand_in(trial)
    monkeypatch.setattr(tokens.tree, "STORED", tmp_path)
    tokens.tree.store(tree, trial, "complete")
    again = tokens.tree.stored(trial)
    assert (again.words, again.sizes) == (tree.words, tree.sizes)
    assert np.allclose(again.joins, tree.joins, rtol=0, atol=1e-6)


@pytest.mark.parametrize("claim", ["T1", "T2", "T2s"])
def test_tokens_stay_with_their_word_unless_shuffled(claim, forgetful):
    small = cut(forgetful, 2000)
    assert CHECK[claim](small)[1]
    assert not CHECK[claim](shuffled(small))[1]


def test_t1_forgives_only_the_first_few_words(forgetful):
    (claim,) = (claim for claim in CLAIMS if claim.id == "T1")
    for step, forgiven in (BURN_IN - 1, True), (BURN_IN, False):
        small = cut(forgetful, 2000)
        hidden = small.hidden.copy()
        hidden[step] = 1.001 * hidden[step + 1]
        moved = replace(small, hidden=hidden)
        assert (claim.check(moved)[1], claim.strict(moved)) == (forgiven, False)


@pytest.mark.parametrize("claim", ["T3", "M1"])
def test_some_claims_need_a_context_but_no_learning(claim, untrained, forgetful):
    assert CHECK[claim](untrained)[1]
    assert not CHECK[claim](forgetful)[1]


@pytest.mark.parametrize("claim", ["T5", "T5m"])
def test_grouping_by_verb_needs_a_trace_of_the_verb(claim, untrained, forgetful):
    previous = np.roll(untrained.targets, 2, axis=0)
    previous[:, ~np.isin(BITS, list(GROUPS["verbs"]))] = 0
    places = np.concatenate([np.arange(len(s)) for s in untrained.sentences])
    marks = 100 * previous * places[:, None]  # the verb, where it is this sentence's
    marked = replace(untrained, hidden=np.c_[untrained.hidden, marks])
    assert CHECK[claim](marked) == (1, True)
    assert not CHECK[claim](shuffled(marked, "boy"))[1]
    assert not CHECK[claim](forgetful)[1]


def test_boy_and_girl_are_alike_after_training_only(trial, untrained, forgetful):
    assert CHECK["T6"](trial)[1]
    for control in untrained, forgetful, shuffled(trial, "boy"):
        assert not CHECK["T6"](control)[1]


def test_position_is_not_found_without_a_context(forgetful):
    assert not CHECK["T4"](forgetful)[1]
    assert not CHECK["T4m"](forgetful)[1]


@pytest.mark.parametrize("claim", ["T4", "T4m"])
def test_position_is_found_where_it_is_marked(claim, untrained):
    places = np.concatenate([np.arange(len(s)) for s in untrained.sentences])
    marked = replace(untrained, hidden=np.c_[untrained.hidden, 100 * places])
    assert CHECK[claim](marked) == (1, True)
    assert not CHECK[claim](shuffled(marked, "boy"))[1]


def test_chance_is_the_longest_run_of_initial_leaves_in_a_comb():
    # Each branch of a comb is its first k leaves, and the first two are both initial
    # in 3 shuffles of 10, the first three in 1 of 10.
    comb = Tree.from_newick("((((A,B),C),d),e);")
    assert measures.together_by_chance(comb, 0) == 1
    rare = Tree.from_newick("((((((((A,B),c),d),e),f),g),h),i);")  # 1 shuffle in 36
    assert measures.together_by_chance(rare, 0, n_shuffles=2000) == 1 / 2


def test_a_late_error_hurts_only_a_network_that_could_have_learnt(
    trial, untrained, forgetful
):
    assert measures.recall(trial, prompt=True) > 0.95 and CHECK["M2"](trial)[1]
    assert measures.recall(trial, prompt=False, n_steps=1) > 0.95
    no_memory = replace(trial, settings=trial.settings.but(feedback="none"))
    assert not CHECK["M2"](untrained)[1] and not CHECK["M2"](no_memory)[1]


def test_a_marker_is_no_token_and_no_word_before(punctuated):
    states, words = measures.every(punctuated)
    assert len(states) == len(words) == len(punctuated.symbols) - 2000
    assert "." not in {*words, *tokens.tree.stand_in(punctuated).words}
    assert "BOY sleep" in measures.figure_9(punctuated, "boy").labels
    # "boy" as an object, and as the next subject, after the same word.
    runs = measures.first_after(punctuated, 2)
    assert {("move", "boy"), ("move", ".", "boy")} <= runs.keys()
    assert {len(run) - run.count(".") for run in runs} == {2}
    contexts = [context.split() for context in measures.matched(punctuated)[0]]
    assert {(len(words), words[-1] == ".") for words in contexts} == {
        (2, False),
        (3, True),
    }


def test_memory_changes_words_and_never_a_marker(punctuated, monkeypatch):
    read, run = [], SRN.run
    monkeypatch.setattr(SRN, "run", lambda net, x: read.append(x) or run(net, x))
    measures.memory(punctuated)
    now = np.array(punctuated.network.vocabulary)[read[0]]
    before = np.array(punctuated.symbols[: len(now)])
    assert (now != before).sum() == 200
    assert np.array_equal(now == ".", before == ".")


def test_identical_tokens_are_all_counted(forgetful):
    small = cut(forgetful, 5)
    assert measures.identical(replace(small, hidden=np.c_[[1, 2, 1, 3, 1]])) == 3


def test_bad_requests_are_refused(trial):
    for call, message in (
        (lambda: measures.figure_9(trial, "cat"), "only boy and girl"),
        (lambda: measures.occurrences(trial, "zog"), "not a word"),
        (lambda: measures.matched(cut(trial, 30)), "three contexts"),
        (lambda: measures.memory(cut(trial, 30)), "to hold a change"),
        (lambda: TokenTree.cluster(np.eye(2), "aa"), "two or more words"),
    ):
        with pytest.raises(ValueError, match=message):
            call()


def test_the_staircase_draws_each_piece_in_its_word_s_row():
    tree = TokenTree.cluster(np.c_[[0, 1, 10, 11, 13, 50, 51]], "aabbacc")
    rows = tokens.figures.staircase(tree, "cba").collections
    spans = [
        sorted(tuple(bar.get_extents().intervalx) for bar in row.get_paths())
        for row in rows
    ]
    assert spans == [[(0, 2)], [(2, 4)], [(4, 5), (5, 7)]]
