"""The playground's scripts compute what the package computes."""

from importlib.resources import files
from itertools import product

import matplotlib.pyplot as plt
import numpy as np
import pytest

from elman import SRN, Grammar
from elman.experiments import classes
from elman.experiments.classes.playground import (
    LANGUAGES,
    OPENING,
    SAMPLE,
    Playground,
)
from elman.measures import type_means
from elman.paper.classes import GROUPS
from elman.trees import Tree

RECIPE = Playground().data["recipe"]
START = {"language": LANGUAGES["Elman's"], "hidden": OPENING.n_hidden, "seed": 0}
START |= {"rate": OPENING.learning_rate}
HELPERS = """
function finish(work) {
  for (let step = work.next(); ; step = work.next()) if (step.done) return step.value;
}
function weightsOf(network) {
  const plain = (rows) => Array.from(rows, (row) => (row.map ? [...row] : row));
  return [..."WUVbc"].map((name) => plain(network[name]));
}
function look(experiment, replaced) {
  const { error, means } = finish(experiment.read(replaced));
  const { joins } = cluster([...means.values()]);
  return { error, joins, labels: [...means.keys()] };
}"""


@pytest.fixture(scope="module")
def page(browser):
    page = browser.new_page()
    web = files("elman.plots") / "web"
    for name in Playground.scripts:
        page.add_script_tag(content=(web / name).read_text(encoding="utf-8"))
    page.add_script_tag(content=HELPERS)
    yield page
    page.close()


def experiment(page, body, recipe=RECIPE, **changes):
    """Run some JavaScript, in which ``run`` is a new experiment."""
    source = f"(given) => {{ const run = new Experiment(...given); {body} }}"
    return page.evaluate(source, [START | changes, recipe])


def parsed(page, text):
    source = """text => {
      const { lexicon, templates } = parseLanguage(text);
      return [[...lexicon], templates];
    }"""
    lexicon, templates = page.evaluate(source, text)
    return dict(lexicon), templates


@pytest.mark.parametrize(
    "changes",
    [{}, {"forget": True, "zog": "man"}, {"stops": True, "shuffle": True, "rate": 0.1}],
    ids=str,
)
def test_the_same_start_and_stream_give_the_same_weights_and_tree(page, changes):
    body = """const before = weightsOf(run.network);
      run.learn(run.total);
      return { before, after: weightsOf(run.network), stream: run.stream,
               units: run.units, ...look(run), zog: look(run, run.settings.zog) };"""
    recipe = RECIPE | {"n_sentences": 1000, "passes": 3}
    theirs = experiment(page, body, recipe, **changes)

    units, stream = theirs["units"], np.array(theirs["stream"])
    feedback = "none" if changes.get("forget") else "hidden"
    sizes = len(units), OPENING.n_hidden, len(units)
    net = SRN(*sizes, loss=OPENING.loss, feedback=feedback, dtype="float64")
    net.weights = theirs["before"]
    settings = OPENING.but(passes=3, learning_rate=(START | changes)["rate"])
    net.fit(stream, np.roll(stream, -1), **settings.training)
    for ours, after in zip(net.weights, theirs["after"], strict=True):
        np.testing.assert_allclose(after, ours, rtol=0, atol=1e-9)
    assert np.abs(net.V - theirs["before"][2]).max() > 0.1

    sample = stream[:SAMPLE]
    misses = net.run(sample).outputs - np.eye(len(units))[stream[1 : SAMPLE + 1]]
    assert theirs["error"] == pytest.approx(np.square(misses).sum(axis=1).mean())
    words = np.array(units)[sample]
    inputs = np.where(words == changes.get("zog"), len(units) - 1, sample)
    hidden = net.run(inputs).hidden
    tree = Tree.cluster(*type_means(hidden[words != "."], words[words != "."]))
    drawn = Tree(theirs["zog"]["labels"], theirs["zog"]["joins"])
    assert dict(drawn.branches) == pytest.approx(dict(tree.branches), abs=1e-9)


def test_the_curve_is_the_mean_error_over_the_latest_quarter(page):
    body = """run.learn(400);
      return [run.recentError(), weightsOf(run.network), run.stream.slice(0, 401)];"""
    error, weights, stream = experiment(page, body, rate=0)
    net = SRN(31, OPENING.n_hidden, 31, dtype="float64")
    net.weights = weights
    misses = net.run(stream[:400]).outputs - np.eye(31)[stream[1:]]
    assert error == pytest.approx(np.square(misses[300:]).sum(axis=1).mean())


def test_branches_are_rotated_as_the_package_rotates_them(page):
    rng = np.random.default_rng(0)
    labels = list("abcdefghijkl")
    points, former = rng.random((12, 3)), Tree.cluster(labels, rng.random((12, 3)))
    rows = [former.leaves.index(label) for label in labels]
    found = page.evaluate("given => cluster(...given)", [points.tolist(), rows])
    tree = Tree(labels, found["joins"])
    assert [tree.leaves[row] for row in found["rows"]] == labels
    assert tree.ordered_like(former) == tree
    assert Tree.cluster(labels, points).leaves != tree.leaves


def test_the_opening_settings_split_nouns_from_verbs_and_the_controls_do_not(page):
    def split(seed, trained, **changes):
        body = f"run.learn({int(trained)} * run.total); return look(run);"
        found = experiment(page, body, seed=seed, **changes)
        return GROUPS["nouns"] in Tree(found["labels"], found["joins"]).root_split()

    if page.context.browser.browser_type.name == "firefox":
        pytest.skip("This is slow, and other tests hold Firefox to the same arithmetic")
    assert sum(split(seed, True) for seed in range(20)) >= 18
    assert sum(split(seed, False) for seed in range(20)) <= 2
    assert not any(split(seed, True, shuffle=True) for seed in range(5))


def test_the_first_language_is_the_last_chapters(page):
    grammar = Grammar(*parsed(page, LANGUAGES["Elman's"]))
    assert grammar.sentences() == classes.SETTINGS.grammar.sentences()


@pytest.mark.parametrize("name", LANGUAGES)
def test_sentences_are_drawn_with_the_grammars_probabilities(page, name):
    body = "return run.sentences.map(words => words.map(word => run.units[word]))"
    drawn = experiment(page, body, language=LANGUAGES[name])
    grammar = Grammar(*parsed(page, LANGUAGES[name]))
    assert all(map(grammar.can_make, drawn))
    for word in grammar.words:
        chance = sum(p for words, p in grammar.sentences().items() if word in words)
        share = np.mean([word in words for words in drawn])
        assert share == pytest.approx(chance, abs=4 * np.sqrt(chance / len(drawn)))


def true_shares(page, openings, **changes):
    body = f"""const {{ grammar }} = run;
      const after = (belief, word) => grammar.after(belief, run.units.indexOf(word));
      return {openings}
        .map(words => grammar.nextWord(words.reduce(after, grammar.start)))
        .map(shares => grammar.words.map((word, at) => [word, shares[at]]));"""
    rows = experiment(page, body, **changes)
    return [{word: share for word, share in row if share} for row in rows]


def test_the_true_probabilities_are_the_packages(page):
    grammar = OPENING.but(marker=True).grammar
    openings = {words[:n] for words in grammar.sentences() for n in range(5)}
    openings = [list(words) for words in sorted(openings)]
    rows = true_shares(page, openings, stops=True)
    for words, shares in zip(openings, rows, strict=True):
        assert shares == pytest.approx(grammar.next_word(words))


def test_the_true_probabilities_allow_for_a_sentence_that_may_have_ended(page):
    language = "N: cat\nV: eats\nN V\nN V N"
    openings = [["cat", "eats", "cat"], ["eats"]]
    # That cat is an object half the time, and otherwise the next sentence's subject.
    assert true_shares(page, openings, language=language) == [
        {"cat": 0.5, "eats": 0.5},
        {},
    ]


def test_the_yardsticks_of_the_tiny_language(page):
    found = experiment(
        page, "return finish(run.yardsticks())", language=LANGUAGES["Tiny"]
    )
    assert found == pytest.approx({"best": 1 / 2, "unigram": 5 / 6}, abs=0.002)


def test_what_people_really_type_is_forgiven(page):
    text = "\ufeff\r\n N ：cat，dog、\u3000猫 # pets\r\n\r\n"
    text += "V:\teats,cafe\u0301 | naps\rN,V\n"
    lexicon = {"N": ["cat", "dog", "猫"], "V": ["eats", "café", "naps"]}
    assert parsed(page, text) == (lexicon, [["N", "V"]])


def test_a_language_is_refused_just_when_the_package_refuses_it(page):
    accepts = """text => {
      try { return Boolean(parseLanguage(text)); }
      catch (slip) { if (slip instanceof Slip) return false; throw slip; }
    }"""
    verdicts = set()
    for nouns, verbs, template in product(
        ["cat dog", "", "cat V", "cat N"], ["naps runs", "V runs"], ["N V", "N", "N X"]
    ):
        try:
            valid = bool(Grammar({"N": nouns.split(), "V": verbs.split()}, [template]))
        except ValueError:
            valid = False
        assert page.evaluate(accepts, f"N: {nouns}\nV: {verbs}\n{template}") == valid
        verdicts.add(valid)
    assert verdicts == {True, False}


@pytest.mark.parametrize(
    "changes",
    [{}, {"forget": True, "stops": True, "zog": "a\\"}, {"shuffle": True, "zog": "猫"}],
    ids=str,
)
def test_the_copied_python_runs_the_same_experiment(page, changes, capsys):
    lexicon = {'"N"': ["it's", '"""', "a\\", "猫"], "V\\n": ["$a^$", "zog", "{x}", "𝒳"]}
    lines = [f"{name}: {' '.join(words)}" for name, words in lexicon.items()]
    changes = changes | {"language": "\n".join([*lines, " ".join(lexicon)]), "seed": 7}
    body = """run.learn(run.total);
      return { python: run.python(run.settings.zog), ...look(run) };"""
    theirs = experiment(page, body, **changes, rate=0.03)

    ours = {}
    exec(theirs["python"], ours)
    plt.gcf().canvas.draw()
    plt.close()
    feedback = "none" if changes.get("forget") else "hidden"
    expected = OPENING.but(
        lexicon=lexicon, templates=[list(lexicon)], feedback=feedback
    )
    expected = expected.but(learning_rate=0.03, marker="stops" in changes)
    assert ours["net"].origin == (7, ours["settings"])
    assert dict(ours["settings"]) == dict(expected)
    error = float(capsys.readouterr().out.split()[1])
    assert error == pytest.approx(theirs["error"], abs=0.02)
    names = ["zog'" if w == changes.get("zog") else w for w in theirs["labels"]]
    assert sorted(ours["tree"].labels) == sorted(names)
