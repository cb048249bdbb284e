import decimal
import pickle
from collections import Counter, defaultdict
from itertools import product

import numpy as np
import pytest

from elman import PCFG, Grammar, limits
from elman.grammar import earley

COUNTING = {"S": {"a S b": 0.4, "a b": 0.6}}
GRAMMARS = {
    "centre": COUNTING,
    "left": {"S": {"S a": 0.3, "b": 0.7}},
    "ambiguous": {"S": {"S S": 0.2, "a": 0.5, "b": 0.3}},
    "indirect": {"A": {"B a": 0.4, "a": 0.6}, "B": {"A b": 0.3, "b": 0.7}},
    "unit cycle": {"A": {"B": 0.4, "a": 0.6}, "B": {"A": 0.5, "A b": 0.5}},
    "finite-state": {"0": {"a 1": 0.5, "b": 0.5}, "1": {"a 1": 0.2, "b 0": 0.8}},
}


def random_rules(seed):
    rng = np.random.default_rng(seed)
    rules = {}
    for name, other in ("AB", "BC", "CA"):
        rules[name] = Counter({str(rng.choice(["a", "b"])): 0.7, other: 0.06})
        for _ in range(3):
            rule = " ".join(rng.choice(list("ABCab"), rng.integers(1, 4)))
            rules[name][other if rule == name else rule] += 0.08
    return rules


EVERY = pytest.mark.parametrize(
    "rules", [*GRAMMARS.values(), *map(random_rules, range(6))]
)


def enumerated(rules, length, rounds=80):
    """The probability of each sentence's first words, by rewriting again and again."""
    made = {name: {} for name in rules}
    for _ in range(rounds):
        for name, choices in rules.items():
            total = Counter()
            for rule, p in choices.items():
                starts = {"": p}
                for symbol in rule.split():
                    pairs = product(
                        starts.items(), made.get(symbol, {symbol: 1}).items()
                    )
                    starts = Counter()
                    for (left, p_left), (right, p_right) in pairs:
                        starts[(left + right)[:length]] += p_left * p_right
                total.update(starts)
            made[name] = total
    return made[next(iter(rules))]


@EVERY
def test_continuations_are_those_found_by_enumeration(rules):
    masses = defaultdict(Counter)
    for start, p in enumerated(rules, 4).items():
        for n in range(min(len(start), 3) + 1):
            masses[start[:n]][start[n : n + 1]] += p
    language = PCFG(rules)
    for words in (w for n in range(4) for w in product("ab", repeat=n)):
        found = masses["".join(words)]
        assert language.can_make(words) == ("" in found)
        if found:
            exact = {word: p / found.total() for word, p in found.items()}
            assert language.continuations(words) == pytest.approx(exact, abs=1e-12)
        else:
            with pytest.raises(ValueError, match="no sentence begins"):
                language.next_word(words)


@EVERY
def test_samples_follow_the_exact_probabilities(rules):
    language = PCFG(rules)
    sentences = language.sample(5000, 0)
    counts = defaultdict(Counter)
    for sentence, following in zip(sentences, sentences[1:], strict=False):
        for n, word in enumerate([*sentence, following[0]]):
            counts[tuple(sentence[:n])][word] += 1
    for prefix, seen in counts.items():
        exact, n = language.next_word(prefix), seen.total()
        assert seen.keys() <= exact.keys()
        for word, p in exact.items():
            assert abs(seen[word] - n * p) < 4.5 * (n * p * (1 - p)) ** 0.5 + 2
    lengths = list(map(len, sentences))
    assert abs(np.mean(lengths) - language.mean_length) < 4 * np.std(lengths) / 70


def test_it_agrees_with_a_grammar_of_the_same_language():
    lexicon = {"N": ["cat", "cat", "dog"], "V": ["sees", "dog"]}
    grammar = Grammar(lexicon, ["N V", "N V N"], [1, 3])
    language = PCFG({"S": {"N V": 0.25, "N V N": 0.75}} | lexicon)
    assert language.words == grammar.words
    assert language.lexicon == {"N": ("cat", "dog"), "V": ("sees", "dog")}
    for sentence in grammar.sentences():
        for n in range(len(sentence) + 1):
            exact = grammar.next_word(sentence[:n])
            assert language.next_word(sentence[:n]) == pytest.approx(exact)


def test_a_seed_fixes_the_sample():
    # One uniform number is drawn for each S, and below 0.4 it means "a S b".
    stops = np.flatnonzero(np.random.default_rng(1).random(99) >= 0.4)
    depths = np.diff(stops, prepend=-1)
    assert PCFG(COUNTING).sample(len(depths), 1) == [
        ["a"] * n + ["b"] * n for n in depths
    ]


def test_a_long_sentence_neither_underflows_nor_meets_a_recursion_limit():
    language = PCFG(COUNTING)
    assert language.next_word(["a"] * 3000) == pytest.approx({"a": 0.4, "b": 0.6})
    assert language.can_make(["a"] * 3000 + ["b"] * 3000)
    assert not language.can_make(["a"] * 3000 + ["b"] * 2999)
    assert pickle.loads(pickle.dumps(language)).sample(9, 0) == language.sample(9, 0)


@pytest.mark.parametrize("n", [10, 60, 160, 170, 2000])
def test_a_reading_too_unlikely_for_a_float_can_still_be_the_right_one(n):
    likely, unlikely = {"a A": 0.9, "a": 0.1}, {"a B": 0.01, "a": 0.99}
    endings = {"Y": {"y y": 0.25, "y": 0.75}}
    language = PCFG({"S": ["A x", "B Y"], "A": likely, "B": unlikely} | endings)
    assert language.can_make("a " * n + "y")
    assert language.next_word("a " * n + "y") == pytest.approx({"a": 0.75, "y": 0.25})
    chances = language.next_word("a " * n)
    assert chances["x"] == pytest.approx(0.1)
    odds = 9.9 * (0.01 / 0.9) ** (n - 1)
    assert chances["y"] == pytest.approx(0.1 * odds, rel=1e-9, abs=1e-320)


def test_the_callers_decimal_precision_changes_no_answer():
    rules = GRAMMARS["ambiguous"]
    with decimal.localcontext(prec=2):
        found = PCFG(rules).next_word("a b")
    assert found == PCFG(rules).next_word("a b")


def test_a_finite_state_language_of_a_thousand_states():
    arcs = {f"{n}": {f"a {(n + 1) % 1000}": 0.9, "b": 0.1} for n in range(1000)}
    language = PCFG(arcs)
    assert language.mean_length == pytest.approx(10)
    assert language.next_word("a " * 1500) == pytest.approx({"a": 0.9, "b": 0.1})


def test_forgetting_old_prefixes_changes_no_answer(monkeypatch):
    rules = GRAMMARS["ambiguous"]
    language = PCFG(rules)
    monkeypatch.setattr(earley, "_KEPT", 3)
    for sentence in language.sample(100, 0):
        assert language.next_word(sentence) == PCFG(rules).next_word(sentence)


def test_names_and_impossible_words_are_in_no_sentence():
    language = PCFG({"S": {"a S": 0.5, "a": 0.5, "z": 0}})
    assert language.words == ["a", "z"]
    assert language.next_word("a") == {"a": 1}
    for sentence in ("", "S", "a S", "z", "zog", ["a", ""]):
        assert not language.can_make(sentence)


def test_a_sentence_too_long_to_draw_is_refused():
    doubling = PCFG({f"N{k}": [f"N{k + 1} N{k + 1}"] for k in range(40)})
    assert doubling.mean_length == 2**40
    with pytest.raises(ValueError, match="the limit"):
        doubling.sample(1, 0)


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ({"S": {"a": 0.5, "b": 0.4}}, "for 'S' add up to 0.9, not 1"),
        ({"S": {"a": 1.5, "b": -0.5}}, "probability of 'b'"),
        ({"S": {"a": float("nan")}}, "probability of 'a'"),
        ({"S": {"a S": 1, "a": 0}}, "each 'S' leads to .* may never end"),
        ({"S": ["a", "A"], "A": ["B"], "B": ["b A"]}, "each 'B' .* may never end"),
        ({"S": {"S S": 0.6, "a": 0.4}}, "each 'S' leads to at least one more"),
        ({"S": {"S S": 0.5, "a": 0.5}}, "mean length is infinite"),
        ({"A": ["B B B", "a", "b"], "B": ["b A"]}, "mean length is infinite"),
        ({"S": ["a S", ""]}, "'S' has an empty rule"),
        ({"S": ["a S", "ε"]}, "'S' has an empty rule"),
        ({"S": ["a S", "λ"]}, "'S' has an empty rule"),
        ({"S": ["owl | red fox"]}, r"as a list: \['owl', 'red fox'\]"),
        ({"S": ["owl|fox"]}, "as a list"),
        ({"S": ["I run"], "I": ["I", "you"]}, "'I' is a name.*another name"),
        ({f"{n}": [f"a {n + 1}"] for n in range(limits.NAMES + 1)}, "over the limit"),
        ({"N": ["cat"], "S": ["N sleeps"]}, "no rule leads to 'S' from 'N'"),
        ({"S": "a b"}, "a dict or a list"),
        ({"S": {"a", "b"}}, "a dict or a list"),
        ({"S": []}, "a dict or a list"),
        ({"S": [["a", "b"]]}, "must be a string"),
        ({"N P": ["a"]}, "no spaces"),
        ("S -> a", "must be a dict"),
    ],
)
def test_a_bad_grammar_is_refused_with_the_cause(rules, message):
    with pytest.raises(ValueError, match=message):
        PCFG(rules)
