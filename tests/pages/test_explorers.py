"""The sentence builder and the film show the numbers that they were given."""

import json
from functools import partial

import pytest
from playwright.sync_api import expect
from reader import SCREENS

from elman.experiments import classes
from elman.experiments.classes.playground import OPENING
from elman.paper.classes import FIGURE_7
from elman.plots.explorer import Switch
from elman.plots.sentence_builder import SentenceBuilder
from elman.plots.tree_film import TreeFilm
from elman.plots.word_classes import GROUPS

ODD = {"<i>N</i>": ["</script>", "<img src=x>", "猫"], "V": ["$a^$", "ice cream"]}

# The lowest WCAG contrast between a word and all that is painted behind it.
CONTRAST = """words => Math.min(...words.map(word => {
  const pen = new OffscreenCanvas(1, 1).getContext("2d");
  const paint = colour => {
    pen.fillStyle = colour;
    pen.fillRect(0, 0, 1, 1);
    const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data].map(v => (v / 255) ** 2.2);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const layers = [];
  for (let box = word; box; box = box.parentElement) layers.unshift(box);
  paint(getComputedStyle(word).colorScheme == "light dark"
    && matchMedia("(prefers-color-scheme: dark)").matches ? "#121212" : "white");
  const back = layers.map(box => paint(getComputedStyle(box).backgroundColor)).at(-1);
  const ratio = paint(getComputedStyle(word).color) / back;
  return Math.max(ratio, 1 / ratio);
}))"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """It holds one page with both explorers, each with a choice of two networks."""
    builders, films = {}, {}
    for name, marker in ("unbroken", False), ("punctuated", True):
        trial = classes.run(1000, **OPENING.but(n_sentences=2000, marker=marker))
        net = classes.network(trial.seed, trial.settings)
        classes.train(net, trial.sentences, snapshots=[0, 100, 1000, 20_000])
        builders[name] = SentenceBuilder(trial, GROUPS)
        films[name] = TreeFilm(net, trial.sentences, GROUPS, FIGURE_7, "Figure 7")
    path = tmp_path_factory.mktemp("explorers") / "both.html"
    Switch(builders).save(path)
    with path.open("a", encoding="utf-8") as page:
        page.write(Switch(films)._repr_html_())
    return path.parent


@pytest.fixture
def both(visit, folder):
    return partial(visit, "both.html", root=folder)


def explorer(page, kind):
    box = page.locator(f".explorer[data-kind={kind}]")
    return box, json.loads(box.locator("script").first.text_content())


def word(box, text):
    return box.get_by_role("button", name=f"{text}: network")


def sentence(box):
    return box.locator(".sentence bdi").all_text_contents()


def leaves(box):
    """The words of the tree, as they lie on the screen from top to bottom."""
    placed = box.locator(".leaf").evaluate_all(
        "all => all.map(leaf => [leaf.getBoundingClientRect().y, leaf.textContent])"
    )
    return [text for _, text in sorted(placed)]


def order(data, at):
    rows = data["frames"][at]["rows"]
    return [text for _, text in sorted(zip(rows, data["words"], strict=True))]


@pytest.mark.parametrize(
    ("screen", "scheme"), [("desktop", "light"), ("phone", "dark")]
)
def test_the_bars_show_the_network_and_the_grammar(both, screen, scheme):
    seen = both(screen, scheme)
    box, data = explorer(seen.page, "sentence-builder")
    for text in "dragon", "eat":
        word(box, text).click()
    assert sentence(box) == ["dragon", "eat"]

    key = " ".join(str(data["words"].index(text)) for text in ("dragon", "eat"))
    network = data["prefixes"][key]["network"][data["words"].index("cookie")] / 1000
    truth = classes.SETTINGS.grammar.next_word("dragon eat")["cookie"]
    cookie = word(box, "cookie")
    expect(cookie.locator(".shares > *")).to_have_text(
        [f"{network:.1%}", f"{truth:.1%}"]
    )
    bar, frame = (cookie.locator(c).bounding_box() for c in (".network", ".grammar"))
    assert bar["width"] / frame["width"] == pytest.approx(network / truth, rel=0.02)
    assert seen.problems() == {}


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_word_stands_out_from_its_background(both, scheme):
    words = both(scheme=scheme).page.locator(".word bdi, .leaf")
    expect(words).to_have_count(2 * len(classes.SETTINGS.grammar.words))
    assert words.evaluate_all(CONTRAST) >= 4


def test_a_sentence_can_be_built_by_keyboard(both):
    page = both().page
    box, data = explorer(page, "sentence-builder")
    openers = [
        text for text in data["words"] if text in classes.SETTINGS.grammar.next_word()
    ]
    box.get_by_role("button", name="Clear").focus()
    for key in "Tab", "Tab", "Enter":
        page.keyboard.press(key)
    assert sentence(box) == [openers[1]]
    expect(word(box, openers[1])).to_be_focused()
    page.keyboard.press("Enter")  # no noun can follow a subject
    assert sentence(box) == [openers[1]]
    for key in "Shift+Tab", "Space":
        page.keyboard.press(key)
    assert sentence(box)[1] in classes.SETTINGS.grammar.next_word([openers[1]])


def test_tab_goes_from_the_last_noun_to_the_first_verb(both):
    page = both().page
    box, _ = explorer(page, "sentence-builder")
    shaded = box.locator(".word[aria-disabled=false]")
    shaded.last.press("Enter")
    page.keyboard.press("Tab")
    expect(shaded.first).to_be_focused()


@pytest.mark.parametrize("width", [320, 390, 700, 1280])
def test_nothing_jumps_and_no_word_is_cut_short(both, width):
    page = both().page
    page.set_viewport_size({"width": width, "height": 900})
    builder, _ = explorer(page, "sentence-builder")
    film, _ = explorer(page, "tree-film")
    place = """part => part.getBoundingClientRect().y
      - part.closest(".explorer").getBoundingClientRect().y"""
    words, slider = builder.locator(".words"), film.get_by_role("slider")
    tops = {words.evaluate(place)}
    for text in "monster", "eat", "sandwich", "cat", "move", "woman":
        word(builder, text).click()
        tops.add(words.evaluate(place))
    sliders = slider.evaluate(f"""slider =>
      Array.from({{ length: +slider.max + 1 }}, (_, at) => {{
        slider.value = at;
        slider.dispatchEvent(new Event("input"));
        return ({place})(slider);
      }})""")
    assert len(sliders) > 1
    assert max(tops) - min(tops) < 1 and max(sliders) - min(sliders) < 1
    fits = "all => all.every(word => word.scrollWidth <= word.clientWidth)"
    assert builder.locator(".word bdi").evaluate_all(fits)


def test_a_finished_sentence_leads_to_a_new_one_and_can_be_undone(both):
    box, _ = explorer(both().page, "sentence-builder")
    for text in "girl", "eat", "bread", "cat":
        word(box, text).click()
    assert sentence(box) == ["cat"]
    box.get_by_role("button", name="Undo").click()
    assert sentence(box) == ["girl", "eat", "bread"]
    box.get_by_role("button", name="Clear").click()
    assert sentence(box) == []


def test_the_network_picks_only_what_the_grammar_allows(both):
    box, _ = explorer(both().page, "sentence-builder")
    grammar, before = classes.SETTINGS.grammar, []
    for _ in range(12):
        box.get_by_role("button", name="Network picks").click()
        now = sentence(box)
        assert now != before and now[-1] in grammar.next_word(before)
        before = now


@pytest.mark.parametrize("screen", SCREENS)
def test_the_slider_moves_through_training_by_keyboard(both, screen):
    seen = both(screen)
    box, data = explorer(seen.page, "tree-film")
    assert leaves(box) == order(data, 0)
    for key, at in ("ArrowRight", 1), ("End", -1), ("ArrowLeft", -2):
        frame = data["frames"][at]
        box.get_by_role("slider").press(key)
        expect(box).to_contain_text(f"After {frame['step']:,} words")
        expect(box).to_contain_text(f"Figure 7: {frame['correlation']:z.2f}")
        assert box.locator(".found bdi").all_text_contents() == frame["branches"]
        assert leaves(box) == order(data, at)
    assert seen.problems() == {}


def test_the_film_plays_to_its_end_and_stops(both):
    page = both().page
    page.emulate_media(reduced_motion="no-preference")
    page.clock.install()
    box, data = explorer(page, "tree-film")
    box.get_by_role("button", name="Play").press("Enter")
    expect(box.get_by_role("button")).to_have_text("Pause")
    page.clock.run_for(60_000)
    expect(box.get_by_role("button")).to_have_text("Play")
    assert leaves(box) == order(data, -1)


def test_saved_pages_stand_alone_and_keep_a_readers_words_as_text(visit, tmp_path):
    own = {"lexicon": ODD, "templates": [list(ODD)], "n_sentences": 50, "n_hidden": 16}
    trial = classes.run(1000, **own)
    net = classes.train(trial.network.copy(), trial.sentences, snapshots=[0, 100])
    SentenceBuilder(trial).save(tmp_path / "builder.html")
    TreeFilm(net, trial.sentences, ODD).save(tmp_path / "film.html")

    builder = visit("builder.html", "phone", root=tmp_path)
    for text in "<img src=x>", "ice cream":
        word(builder.page, text).click()
    assert sentence(builder.page) == ["<img src=x>", "ice cream"]
    film = visit("film.html", "phone", root=tmp_path)
    assert sorted(leaves(film.page)) == sorted(set(trial.symbols))
    expect(film.page.locator("li bdi")).to_have_text(list(ODD))
    for seen in builder, film:
        problems = seen.problems()
        assert set(problems.pop("raw LaTeX")) == {"$a^$"}  # just as it was typed
        assert problems == {}


def test_switching_keeps_the_sentence_and_names_the_full_stop(both):
    box, _ = explorer(both().page, "sentence-builder")
    for text in "girl", "eat", "bread":
        word(box, text).click()
    box.get_by_label("Show").select_option("punctuated")
    assert sentence(box) == ["girl", "eat", "bread"]
    expect(word(box, "full stop")).to_contain_text("full stop")
    word(box, "full stop").click()
    box.get_by_label("Show").select_option("unbroken")
    assert sentence(box) == ["girl", "eat", "bread"]
    box.get_by_role("button", name="Undo").click()
    assert sentence(box) == ["girl", "eat"]


def test_switching_keeps_the_place_in_the_film(both):
    box, _ = explorer(both().page, "tree-film")
    *_, last = box.locator("script[data-name]").all_text_contents()
    box.get_by_role("slider").fill("2")
    box.get_by_label("Show").select_option("punctuated")
    expect(box).to_contain_text("After 1,000 words")
    assert leaves(box) == order(json.loads(last), 2)


def test_a_small_group_says_which_words_it_means(both):
    badge = both().page.locator("li", has_text="object optional")
    expect(badge).to_have_text("object optional (break, smash)")
