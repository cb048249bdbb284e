"""The paper's claims about lexical classes and the novel word, with their tests."""

from dataclasses import replace
from functools import lru_cache, partial
from itertools import compress

import numpy as np

from elman.claim import Claim, Result
from elman.experiments.classes import measures, simulation
from elman.experiments.classes.measures import NOUN_BRANCHES, VERB_BRANCHES
from elman.measures import correlation, cosines, encode
from elman.network import SRN
from elman.paper import classes as paper
from elman.trees import Tree, branch_distance
from elman.trial import Trial

# The claims are put to one trial after another, and several need the same things.
_shared = lru_cache(maxsize=1)
_yardsticks = _shared(measures.yardsticks)


@_shared
def word_tree(trial: Trial) -> Tree:
    """Give the trial's tree of words, which the claims about tokens need too."""
    return measures.tree(trial)


@_shared
def _scores(trial: Trial) -> dict[str, float]:
    return measures.scores(trial, expected=_yardsticks(trial)["likelihoods"])


@_shared
def _zog(trial: Trial) -> tuple[Tree, list[str]]:
    novel = simulation.zog(trial)
    return measures.tree(novel), novel.symbols


def _tree_from(net: SRN, words: list[str], trial: Trial) -> Tree:
    hidden = net.run(encode(words, net.vocabulary or []), outputs=False).hidden
    return measures.tree(replace(trial, symbols=words, hidden=hidden))


def _corpus(trial: Trial) -> Result:
    words = list(compress(trial.symbols, measures.is_word(trial)))
    close = abs(len(words) / paper.STREAM_LENGTHS[0] - 1) <= 0.01
    return len(words), close and len(set(words)) == paper.N_WORDS


@_shared
def _soon_silent(trial: Trial) -> bool:
    start = trial.sentences[: len(trial.sentences) // 10]
    rates = trial.settings.rates[:1]
    brief = trial.settings.but(passes=len(rates), learning_rate=rates, rate_decay=1)
    young = simulation.network(trial.seed, brief)
    early = simulation.evaluate(simulation.train(young, start), start).error.mean()
    return early <= 1.1 * paper.SILENT_ERROR


def _error_falls(trial: Trial) -> Result:
    error, counted = _scores(trial)["error"], _yardsticks(trial)
    unigram = np.square(counted["unigram"] - trial.targets).sum(axis=1).mean()
    floor = np.square(counted["likelihoods"] - trial.targets).sum(axis=1).mean()
    return error, unigram - error >= (unigram - floor) / 3 and _soon_silent(trial)


def _near_likelihoods(trial: Trial) -> Result:
    error, counted = _scores(trial)["likelihood error"], _yardsticks(trial)
    unigram = np.square(counted["unigram"] - counted["likelihoods"]).sum(axis=1).mean()
    return error, error <= unigram / 2


def _cosine(trial: Trial) -> Result:
    cosine, counted = _scores(trial)["cosine"], _yardsticks(trial)
    return cosine, cosine > cosines(counted["bigram"], counted["likelihoods"]).mean()


def _nouns_from_verbs(trial: Trial) -> Result:
    sides = word_tree(trial).root_split()
    astray = min(len(side ^ paper.GROUPS["nouns"]) for side in sides)
    return astray, astray == 0


def _count(tree: Tree, names: tuple[str, ...]) -> int:
    return sum(paper.GROUPS[name] in tree.branches for name in names)


def _branches(trial: Trial, names: tuple[str, ...]) -> Result:
    count = _count(word_tree(trial), names)
    return count, count == len(names)


def _most_together(trial: Trial, kind: str) -> Result:
    verbs = measures.verbs_by_object(trial)[kind]
    count = measures.largest_branch(word_tree(trial), verbs)
    return count, count > max(1, len(verbs) / 2)


def _not_averaging_alone(trial: Trial) -> Result:
    before = after = _count(word_tree(trial), NOUN_BRANCHES)
    if trial.settings.passes:  # or else this is the untrained network
        start = simulation.network(trial.seed, trial.settings)
        before = _count(_tree_from(start, trial.symbols, trial), NOUN_BRANCHES)
    return before, before < len(NOUN_BRANCHES) / 2 < after


def _class_not_word(trial: Trial) -> Result:
    steps, counted = np.roll(measures.is_word(trial), -1), _yardsticks(trial)
    ours, bigram, truth = (
        measures.by_class(trial, rows[steps])
        for rows in (trial.outputs, counted["bigram"], counted["likelihoods"])
    )
    cosine = cosines(ours, truth).mean()
    named = trial.outputs[steps].argmax(axis=1) == trial.targets[steps].argmax(axis=1)
    return cosine, cosine > cosines(bigram, truth).mean() and named.mean() <= 0.5


def _soft_boundaries(trial: Trial) -> Result:
    from scipy.stats import rankdata  # slow to import, and most sweeps need none of it

    gaps, shared = np.transpose(list(measures.boundaries(trial).values()))
    trend = correlation(rankdata(gaps), rankdata(shared))
    return trend, trend <= -0.5 and gaps.max() >= 2 * gaps.min()


def _zog_is_human(trial: Trial) -> Result:
    sister = _zog(trial)[0].sister(paper.NOVEL_WORD)
    share = len(sister & paper.GROUPS["humans"]) / len(sister)
    return share, share == 1


def _rest_unchanged(trial: Trial) -> Result:
    novel, words = _zog(trial)
    changed = branch_distance(word_tree(trial), novel)
    if changed == 0:  # no control can do better
        return 0, True
    usual = [paper.REPLACED_WORD if w == paper.NOVEL_WORD else w for w in words]
    others = set(novel.labels) - {paper.NOVEL_WORD}
    control = _tree_from(trial.network, usual, trial).restricted(others)
    return changed, changed <= branch_distance(word_tree(trial), control)


_FITTED = ("reconstruction", "punctuated")
_ONE_RUN = (
    "The first test asked us to match the paper's one run, which an exact copy of its "
    "method would do only half the time"
)
_SPLIT = "Page 199 names several groupings, which we had tested only all at once"
# A tenth of the way from each test's baseline to a perfect score: the unigram's error
# is about 0.15 above the floor, and the bigram's cosine about 0.15 below 1.
_SCORE_MARGIN = 0.015
# A tree with one word or branch out of place is another tree, so counts get no margin.
_EXACT = 0.0

_SCORES = "classes.ipynb#How-well-does-it-predict?"
_BRANCHES = "classes.ipynb#Beside-the-printed-tree"
_ZOG = "classes.ipynb#Figure-8:-a-word-it-has-never-seen"
_SMALLER = "robustness.ipynb#Three-smaller-claims"

_score_claim = partial(Claim, evidence=_SCORES, revised=_ONE_RUN, margin=_SCORE_MARGIN)
_branch_claim = partial(Claim, evidence=_BRANCHES, fitted=_FITTED, margin=_EXACT)


def _grouping(id: str, name: str, statement: str, *groups: str) -> Claim:
    return _branch_claim(
        id=id,
        name=name,
        page="199",
        statement=statement,
        statistic=f"exact branches among: {', '.join(groups)}",
        test="each is a branch, with no word missing and none extra",
        check=partial(_branches, names=groups),
        revised=_SPLIT,
        printed=len(groups),
    )


CLAIMS = (
    Claim(
        id="S1",
        name="The size of the corpus",
        page="195",
        statement="Ten thousand sentences make a stream of about 27,500 words.",
        evidence="classes.ipynb#The-stream",
        statistic="words in the stream",
        test="within 1% of the paper's, with 29 different words",
        check=_corpus,
        aside="It checks the sentences, and needs no network",
        printed=paper.STREAM_LENGTHS[0],
        # The paper prints the length three ways, which differ by this much.
        margin=max(paper.STREAM_LENGTHS) - min(paper.STREAM_LENGTHS),
    ),
    _score_claim(
        id="S2",
        name="The error falls below 1",
        page="197",
        statement="The error soon falls to 1, with all outputs off, and then lower.",
        statistic="summed squared error against the next word, after training",
        test="at most 1.1 after a tenth of a pass, and in the end at least a third of "
        "the way from the unigram's error to the likelihood vectors'",
        check=_error_falls,
        strict_test="as early, and in the end no more than the paper's",
        strict=lambda trial: (
            _scores(trial)["error"] <= paper.FINAL_ERROR and _soon_silent(trial)
        ),
        printed=paper.FINAL_ERROR,
    ),
    _score_claim(
        id="S3",
        name="Outputs are near the likelihoods",
        page="198",
        statement="The outputs come close to the likelihood of each next word.",
        statistic="summed squared error against the likelihood vectors",
        test="at most half the unigram's",
        check=_near_likelihoods,
        fitted=_FITTED,
        strict_test="no more than the paper's",
        strict=lambda trial: (
            _scores(trial)["likelihood error"] <= paper.LIKELIHOOD_ERROR
        ),
        printed=paper.LIKELIHOOD_ERROR,
    ),
    _score_claim(
        id="S4",
        name="Outputs have the likelihoods' shape",
        page="198",
        statement="The outputs point the same way as the likelihood vectors.",
        statistic="mean cosine",
        test="above the bigram's, which stands for a network with no memory",
        check=_cosine,
        fitted=_FITTED,
        strict_test="no less than the paper's",
        strict=lambda trial: _scores(trial)["cosine"] >= paper.COSINE,
        paper=f"{paper.COSINE:.3f}",
        printed=paper.COSINE,
    ),
    _branch_claim(
        id="S5",
        name="Nouns split from verbs",
        page="199",
        statement="The tree's first split is between nouns and verbs.",
        statistic="words on the wrong side of the root",
        test="there are none",
        check=_nouns_from_verbs,
        printed=0,
    ),
    _grouping(
        "S6a",
        "Animates and inanimates",
        "Nouns divide into animates and inanimates.",
        *("animates", "inanimates"),
    ),
    _grouping(
        "S6b",
        "Humans and animals",
        "Animates divide into humans and animals.",
        *("humans", "animals"),
    ),
    _grouping(
        "S6c",
        "Large and small animals",
        "Animals divide into large and small.",
        *("large animals", "small animals"),
    ),
    _grouping(
        "S6d",
        "Three kinds of thing",
        "Inanimates divide into breakables, food and other things.",
        *("breakables", "food", "other things"),
    ),
    _branch_claim(
        id="S6",
        name="All the groups of nouns at once",
        page="199",
        statement="One tree has all nine of those groups of nouns.",
        statistic="named groups of nouns that are exact branches",
        test="all nine",
        check=partial(_branches, names=NOUN_BRANCHES),
        aside="S6a to S6d count its parts",
        printed=len(NOUN_BRANCHES),
    ),
    _grouping(
        "S7a",
        "Verbs with no object",
        "Verbs that take no object form a group.",
        "object absent",
    ),
    _branch_claim(
        id="S7b",
        name="Verbs that need an object",
        page="199",
        statement="Verbs that need an object form a group.",
        statistic="verbs in the largest branch of those that always have an object",
        test="over half of them (Figure 7 itself leaves out see and smash)",
        check=partial(_most_together, kind="object required"),
        revised=f"{_SPLIT}; and the text does not say which verbs these are",
        strict_test="like, chase and eat are exactly a branch",
        strict=lambda trial: _branches(trial, ("object required",))[1],
        paper="3 of 5",
        printed=3,
    ),
    _branch_claim(
        id="S7c",
        name="Verbs that may have an object",
        page="199",
        statement="Verbs whose object is optional form a group.",
        statistic="verbs in the largest branch of those that sometimes have an object",
        test="over half of them (Figure 7 itself has only smell and move together)",
        check=partial(_most_together, kind="object optional"),
        revised="It was added, as the third group of verbs that page 199 names",
        paper="2 of 3",
        printed=2,
    ),
    _branch_claim(
        id="S7",
        name="Both printed groups of verbs at once",
        page="199-200",
        statement="One tree has both think-exist-sleep and like-chase-eat.",
        statistic="exact branches among those two",
        test="both",
        check=partial(_branches, names=VERB_BRANCHES),
        aside="S7a and S7b count its parts",
        printed=len(VERB_BRANCHES),
    ),
    Claim(
        id="S8",
        name="The classes are learnt",
        page="199",
        statement="The classes are learnt: averaging alone does not make them.",
        evidence="classes.ipynb#Was-it-learnt?",
        statistic="named groups of nouns that are branches before training",
        test="under half of the nine before training, and over half after",
        check=_not_averaging_alone,
        fitted=_FITTED,
    ),
    Claim(
        id="S9",
        name="The class, not the word",
        page="202-203",
        statement="Context gives the odds of each class of word, but not the word.",
        evidence=_SMALLER,
        statistic="mean cosine with the likelihoods, both summed over each of the six "
        "classes of nouns and three of verbs",
        test="above the bigram's, while the likeliest word is right at most half "
        "the time",
        check=_class_not_word,
        revised="The first test knew only two classes, noun and verb",
    ),
    Claim(
        id="S10",
        name="Boundaries are graded",
        page="200-201",
        statement="Some classes are far apart; those with more in common are less so.",
        evidence=_SMALLER,
        statistic="rank correlation, over pairs of the nine classes, between the gap "
        "that parts them and the share of neighbouring words that they have in common",
        test="-0.5 or lower, and the widest gap is at least twice the narrowest",
        check=_soft_boundaries,
        revised="It was added after the other claims had been tested",
    ),
    Claim(
        id="Z1",
        name="Zog takes man's place",
        page="201",
        statement="The novel word zog takes the place of man in the tree.",
        evidence=_ZOG,
        statistic="share of humans in the branch that zog joins",
        test="that branch holds only humans",
        check=_zog_is_human,
        fitted=_FITTED,
        revised="The first test was one that man himself fails in Figure 7",
        strict_test="that branch is exactly woman, girl and boy, as in Figure 8",
        strict=lambda trial: measures.zog_joins_humans(_zog(trial)[0]),
        printed=1,
        margin=_EXACT,
    ),
    Claim(
        id="Z2",
        name="Zog changes nothing else",
        page="202",
        statement="With zog in the stream, the rest of the tree stays as it was.",
        evidence=_SMALLER,
        statistic="branches of the other 28 words that only one of the two trees has",
        test="no more than when man himself is in the same new sentences",
        check=_rest_unchanged,
        aside="Figure 8 shows it, but the text never claims it",
        revised="The first test had no control: new sentences alone can move a twig",
        strict_test="every branch is the same",
        strict=lambda trial: branch_distance(word_tree(trial), _zog(trial)[0]) == 0,
        printed=branch_distance(paper.FIGURE_7, paper.FIGURE_8),
        margin=_EXACT,
    ),
)
