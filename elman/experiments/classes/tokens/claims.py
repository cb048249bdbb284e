"""The paper's claims about tokens and memory, tested on a trial of ``classes.run``.

None of them entered the search for any reading.
"""

from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

import numpy as np

from elman.claim import Claim, Result
from elman.experiments.classes.claims import word_tree
from elman.experiments.classes.tokens import measures
from elman.experiments.classes.tokens.tree import stand_in
from elman.neighbours import strays
from elman.paper.classes import N_WORDS
from elman.trees import Tree
from elman.trial import Trial

BURN_IN = 10
"""The stream's first words, read while the context still recalls its start at 0.5."""

_PRINTED = [measures.printed_figure_9(word) for word in measures.PAIR]
_PRINTED_TOGETHER = min(map(measures.together, _PRINTED))

_token_tree = lru_cache(maxsize=1)(stand_in)


@lru_cache(maxsize=1)
def _strays(trial: Trial) -> np.ndarray:
    return strays(*measures.every(trial))


@lru_cache(maxsize=2)
def _figure_9(trial: Trial, average: bool) -> list[Tree]:
    return [measures.figure_9(trial, word, average) for word in measures.PAIR]


def _stay_with_type(trial: Trial) -> Result:
    count = int(_strays(trial)[BURN_IN:].sum())
    return count, count == 0


def _one_branch_a_word(trial: Trial) -> Result:
    tree = _token_tree(trial)
    return len(tree.whole), len(tree.whole) == len(set(tree.words))


def _same_shape(trial: Trial) -> Result:
    likeness = _token_tree(trial).correlation(word_tree(trial))
    return likeness, likeness >= 0.9


def _all_differ(trial: Trial) -> Result:
    count = measures.identical(trial)
    return count, count == 0


def _initial_together(trial: Trial, average: bool = False) -> Result:
    trees = _figure_9(trial, average)
    shares = np.array([measures.together(tree) for tree in trees])
    by_chance = [measures.together_by_chance(tree, trial.seed) for tree in trees]
    return shares.min(), bool(shares.min() > 0.5 and (shares > by_chance).all())


def _as_tidy_as_printed(trial: Trial, average: bool = False) -> bool:
    return min(map(measures.together, _figure_9(trial, average))) >= _PRINTED_TOGETHER


def _final_by_verb(trial: Trial, average: bool = False) -> Result:
    share = measures.by_verb(*_figure_9(trial, average))
    return share, share >= 0.9


def _arranged_alike(trial: Trial) -> Result:
    _, boy, girl = measures.matched(trial)
    alike = measures.likeness(boy, girl)
    return alike["distances"], all(value >= 0.8 for value in alike.values())


def _fades_exponentially(trial: Trial) -> Result:
    fit = measures.decay(measures.memory(trial))
    straight = fit["exponential"] >= 0.95 and fit["exponential"] > fit["power law"]
    return fit["factor"], straight and fit["factor"] < 1


def _delay_hurts(trial: Trial) -> Result:
    loss = measures.recall(trial, prompt=True) - measures.recall(trial, prompt=False)
    return loss, loss >= 0.1  # about three standard errors, on 400 cues


_TWO_CLAIMS = (
    "The first test asked at once for one branch a word and for the same shape. Both "
    "depend on our guesses at the linkage and at the starting weights"
)
_MEANS: dict[str, Any] = {
    "aside": "The text speaks of single tokens, not of means",
    "revised": "It was added, since the leaves of Figure 9 behave like means",
}

_T4 = Claim(
    id="T4",
    name="First words cluster",
    page="205",
    statement="Tokens that open a sentence cluster apart from those that end one.",
    evidence="tokens.ipynb#First-word-or-last?",
    statistic="share of Figure 9's initial tokens in one unmixed branch, "
    "for the worse of boy and girl",
    test="over half, and more than in 95% of shuffles of the labels",
    check=_initial_together,
    revised="The first test asked us to match the paper's one run, where the text "
    "allows some exceptions",
    strict_test="no less than the paper's",
    strict=_as_tidy_as_printed,
    printed=_PRINTED_TOGETHER,
    margin=0.11,  # the paper's own two trees differ by this much: 35 and 31 of 37
)
_T5 = Claim(
    id="T5",
    name="Last words group by verb",
    page="205",
    statement="Tokens that end a sentence group by the words before them.",
    evidence="tokens.ipynb#Which-verb?",
    statistic="share of Figure 9's final tokens that first join their own verb's",
    test="at least 0.9",
    check=_final_by_verb,
    printed=measures.by_verb(*_PRINTED),
    margin=0.07,  # the paper's own two trees differ by this much: 15 and 14 of 15
)

CLAIMS = (
    Claim(
        id="T1",
        name="No token strays",
        page="199, 205",
        statement="Every token is nearer to a token of its own word than to any other.",
        evidence="tokens.ipynb#The-tree-of-all-tokens",
        statistic=f"tokens, after the stream's first {BURN_IN}, whose nearest "
        "neighbour is another word's",
        test="there are none",
        check=_stay_with_type,
        revised="The first test counted the stream's first words, whose context no "
        "sentence leads to, and of which the paper says nothing",
        strict_test="there are none, from the very first word",
        strict=lambda trial: not _strays(trial).any(),
        printed=0,
        margin=0,  # the text allows no exception
    ),
    Claim(
        id="T2",
        name="One branch of tokens a word",
        page="205",
        statement="In the tree of tokens, each word's tokens are one branch.",
        evidence="tokens.ipynb#The-tree-of-all-tokens",
        statistic="words that are exact branches, with one token for each word before",
        test="all of them, by complete linkage",
        check=_one_branch_a_word,
        revised=_TWO_CLAIMS,
        printed=N_WORDS,
        margin=0,  # the text allows no exception
    ),
    Claim(
        id="T2s",
        name="Tokens repeat the words' tree",
        page="205",
        statement="The tree of tokens has the shape of the tree of words.",
        evidence="tokens.ipynb#The-tree-of-all-tokens",
        statistic="correlation between the heights at which words meet in the two "
        "trees, with one token for each word before",
        test="at least 0.9, by complete linkage",
        check=_same_shape,
        revised=_TWO_CLAIMS,
    ),
    Claim(
        id="T3",
        name="No two tokens are the same",
        page="205",
        statement="No two tokens are identical.",
        evidence="tokens.ipynb#How-long-does-a-word-last?",
        statistic="tokens whose state is another's too, in 32-bit numbers",
        test="there are none",
        check=_all_differ,
        printed=0,
        margin=0,  # the text allows no exception
    ),
    _T4,
    replace(
        _T4,
        id="T4m",
        name="First words cluster, as means",
        statement="First words cluster, if each leaf is a sentence's mean.",
        check=partial(_initial_together, average=True),
        strict=partial(_as_tidy_as_printed, average=True),
        **_MEANS,
    ),
    _T5,
    replace(
        _T5,
        id="T5m",
        name="Last words group by verb, as means",
        statement="Last words group by verb, if each leaf is a sentence's mean.",
        check=partial(_final_by_verb, average=True),
        **_MEANS,
    ),
    Claim(
        id="T6",
        name="Boy and girl are arranged alike",
        page="205, 207",
        statement="The tokens of boy and of girl are arranged alike.",
        evidence="tokens.ipynb#Are-boy-and-girl-arranged-alike?",
        statistic="correlation of their distances, matched by the two words before",
        test="at least 0.8, and so is the mean cosine between matching offsets",
        check=_arranged_alike,
    ),
    Claim(
        id="M1",
        name="Memory decays exponentially",
        page="204",
        statement="The memory of a word decays exponentially.",
        evidence="tokens.ipynb#How-long-does-a-word-last?",
        statistic="share of a changed word's effect on the state that survives a step",
        test="under 1, and over lags 1 to 8 an exponential explains at least 95% "
        "of the variance of the log effect, and more than a power law does",
        check=_fades_exponentially,
    ),
    Claim(
        id="M2",
        name="Delayed error hurts",
        page="204",
        statement="Delaying the error signal makes performance worse.",
        evidence="vanishing.ipynb#How-long-a-delay-can-be-learnt?",
        statistic="how much more often a new network recalls a cue after 8 steps, if "
        "it was asked for the cue at every step of training and not only at the last",
        test="at least 0.1",
        check=_delay_hurts,
        aside="The paper gives no task, delay or result, so the experiment is our own",
        revised="It was added after the other claims had been tested",
    ),
)
