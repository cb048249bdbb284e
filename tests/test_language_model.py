import numpy as np
import pytest

import elman
from elman import data, text
from elman.experiments import cluster
from elman.language_model import LanguageModel, corpus, learning

BOOK = data.alice()[:40_000]
QUICK = {"hidden": 12, "passes": 1}
# Four bits a sentence: the noun, the place, and nothing for the verb, which agrees.
SENTENCES = [
    ["the", noun + number, "near", "the", place, "sleep" if number else "sleeps"]
    for noun in ("cat", "dog")
    for number in ("", "s")
    for place in ("tree", "trees", "wall", "walls")
]


@pytest.fixture(scope="module")
def toy():
    order = np.random.default_rng(0).integers(16, size=2000)
    return LanguageModel.train([SENTENCES[i] for i in order])


@pytest.fixture(scope="module")
def model():
    return LanguageModel.train(BOOK, held_out=0.1)


def test_it_reaches_the_entropy_of_a_known_language(toy):
    assert toy.perplexity(SENTENCES) == pytest.approx(2 ** (4 / 7), rel=0.02)
    # The noun is four words before its verb, which costs a 4-gram a fifth bit.
    assert toy.report.kneser_ney == pytest.approx(2 ** (5 / 7), rel=0.02)
    assert toy.report[:3] == (1900 * 6, 100 * 6, 1)
    assert toy.next_word("the cats near the tree")["sleep"] > 0.9
    assert toy.next_word(SENTENCES[0])[text.END] > 0.99


def test_samples_follow_the_seed_and_the_probabilities(toy):
    drawn = toy.sample(200, seed=1)
    assert drawn[:20] == toy.sample(20, seed=1) != toy.sample(20, seed=2)
    assert np.mean([sentence in SENTENCES for sentence in drawn]) > 0.9
    assert np.mean(["cat" in sentence for sentence in drawn]) == pytest.approx(
        0.25, abs=0.1
    )
    assert toy.sample(1, longest=1) == [["the"]]


def test_surprisal_is_the_networks_own_output(model):
    tokens = ["alice", "was", "very", "tired"]
    stop = next(token for token in model.vocabulary if token in ".!?")
    units = text.indices([stop, *tokens], model.vocabulary)
    outputs = model.network.run(units[:-1]).outputs
    bits = -np.log2(outputs[range(4), units[1:]])
    assert np.allclose(model.surprisal("Alice was very tired")["surprisal"], bits)
    assert np.allclose(model.surprisal(tokens)["surprisal"], bits)
    assert model.perplexity(tokens) == pytest.approx(2 ** bits.mean())
    chances = model.next_word("Alice was")
    assert chances["very"] == pytest.approx(2 ** -bits[2])
    assert sum(chances.values()) == pytest.approx(1, abs=1e-5)
    assert list(chances.values()) == sorted(chances.values(), reverse=True)


def test_the_report_is_on_text_that_was_not_learnt(model):
    tokens = text.words(BOOK)
    learnt, held_out = tokens[: model.report.learnt], tokens[model.report.learnt :]
    assert len(held_out) == model.report.held_out
    assert model.report.perplexity == pytest.approx(model.perplexity(held_out))
    assert model.report.coverage == np.isin(held_out, model.vocabulary).mean()
    alone = LanguageModel.train(" ".join(learnt), held_out=0)
    assert np.array_equal(alone.network.V, model.network.V) and alone.report is None


def test_it_is_level_with_kneser_ney_on_a_short_book(model):
    assert len(model.vocabulary) > learning.SHORTLIST
    assert model.report.perplexity < 1.05 * model.report.kneser_ney


def test_a_shortlist_does_not_bias_the_probabilities(monkeypatch):
    monkeypatch.setattr(learning, "BATCH", 30)
    monkeypatch.setattr(learning, "SHORTLIST", 32)
    shares = 1 / np.arange(1, 201)
    shares /= shares.sum()
    drawn = np.random.default_rng(0).choice(200, 10_000, p=shares)
    model = LanguageModel.train(list(map(str, drawn)), **QUICK)
    chances = model.next_word(["0"])
    rarer = sum(chances.get(str(n), 0) for n in range(50, 200))
    assert rarer == pytest.approx(shares[50:].sum(), abs=0.04)


def test_rows_are_the_words_as_written(model):
    table = model.surprisal("“Oh dear!”\r\n\r\n  said the Rabbit—to ‡Alice, 你好")
    assert list(table) == ["line", "position", "word", "surprisal", "known"]
    assert list(table["line"]) == [1, 1, *[3] * 6]
    assert list(table["position"]) == [1, 2, 1, 2, 3, 4, 5, 6]
    assert list(table["word"][:5]) == ["“Oh", "dear!”", "said", "the", "Rabbit—to"]
    assert list(table["known"]) == [True] * 6 + [False] * 2
    parts = model.surprisal(["oh", "dear", "!"])["surprisal"]
    assert model.surprisal("Oh dear!")["surprisal"][1] == pytest.approx(sum(parts[1:]))
    assert model.surprisal("").empty


def test_lines_are_read_afresh_if_asked_or_if_learnt_so(model, toy):
    for one, line, asked in (model, "she was", True), (toy, "the cat", False):
        bits = one.surprisal(f"{line}\n{line}", lines=asked)["surprisal"]
        assert list(bits[:2]) == list(bits[2:])
    bits = model.surprisal("she was\nshe was")["surprisal"]
    assert bits[0] != bits[2]


@pytest.mark.parametrize("prefix", ["", "the", "said the", "blorf"])
@pytest.mark.parametrize("kind", ["usual", "tiny", "cluster"])
def test_an_unknown_word_is_never_likelier_than_a_known_one(model, prefix, kind):
    if kind == "tiny":
        model = LanguageModel.train(BOOK, vocabulary=10, **QUICK)
    elif kind == "cluster":
        model = LanguageModel(cluster.run(BOOK, **QUICK).network)
    last = model.surprisal(f"{prefix} xylophone").iloc[-1]
    assert not last["known"] and np.isfinite(last["surprisal"])
    assert 2 ** -last["surprisal"] <= min(model.next_word(prefix).values()) * 1.000001


def test_unknown_words_cannot_flatter_the_perplexity(model):
    assert model.perplexity("alice was blorf") == model.perplexity("alice was")
    with pytest.raises(ValueError, match="knows no word"):
        model.perplexity("blorf")


def test_a_saved_model_reads_as_it_did(tmp_path):
    model = LanguageModel.train("Işık Rose rose ılık\n" * 30, lines=True, **QUICK)
    model.save(tmp_path / "model.npz")
    again = LanguageModel.load(tmp_path / "model.npz")
    table = again.surprisal("ILIK Rose\nnew")
    assert table.equals(model.surprisal("ILIK Rose\nnew"))
    assert list(table["known"]) == [True, True, False]


def test_one_seed_gives_one_model():
    a, b, c = (LanguageModel.train(BOOK, seed, **QUICK) for seed in (1, 1, 2))
    assert np.array_equal(a.network.U, b.network.U)
    assert not np.array_equal(a.network.U, c.network.U)


def test_running_text_is_shuffled_in_whole_sentences():
    passages = corpus.passages(["word"] * 450 + ["a", "b", "."] * 50, lines=False)
    assert list(map(len, passages)) == [200, 200, 101, 99]


@pytest.mark.parametrize(
    ("given", "settings", "cause"),
    [
        ("too short", {}, "too short"),
        ([f"w{n}" for n in range(99)], {}, "too few words"),
        (["the cat sat"] * 99, {}, "not a token"),
        ([["the"], "cat"], {}, "list of such lists"),
        (BOOK, {"pases": 1}, r"LanguageModel.train\(\) has no setting"),
        (BOOK, {"held_out": 1}, "held_out"),
        (BOOK, {"output": "logistic"}, "softmax"),
    ],
    ids=range(7),
)
def test_bad_requests_are_refused(given, settings, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        LanguageModel.train(given, **settings)


def test_a_network_that_read_no_text_is_refused():
    with pytest.raises(ValueError, match="no vocabulary"):
        LanguageModel(elman.SRN(3, 3, 3, output="softmax"))
