"""The pages on a phone, and under a reader's fingers."""

import re
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect
from reader import CUT_OFF


def search(visit, query, screen="desktop"):
    page = visit(f"search.html?q={query}", screen).page
    expect(page.locator(".search-summary")).to_contain_text("Search finished")
    return page


@pytest.mark.parametrize("name", ["api", "api_experiments", "api_plots", "cli"])
def test_a_copied_example_can_be_pasted_at_a_new_prompt(visit, name):
    page = visit(f"book/{name}.html").page
    page.evaluate("addEventListener('copy', e => window.copied = e.target.value)")
    examples = page.locator("div.highlight", has_text=">>> ").all()
    assert examples
    for example in examples:
        example.locator(".copybtn").press("Enter")
        copied = page.evaluate("copied")
        typed = re.findall(r"(?m)^(?:>>>|\.\.\.) ?(.*)", example.inner_text())
        assert [*filter(None, copied.splitlines())] == [*filter(None, typed)]
        # The unit tests paste the rest, which are not in docstrings and end no block.
        if "" in typed or example.locator("xpath=ancestor::dd").count():
            python = [sys.executable, "-X", "utf8", "-q", "-i"]
            pasted = f"{copied}\n\n".encode()
            done = subprocess.run(python, input=pasted, capture_output=True)
            assert done.stdout and b"Error" not in done.stderr, done.stderr


@pytest.mark.parametrize("name", ["book/index.html", "notebooks/xor.html"])
def test_a_figure_enlarges_and_is_saved_as_a_vector_with_its_caption(visit, name):
    seen = visit(name, "phone")
    page, figure = seen.page, seen.page.locator("article figure").first
    figure.locator("img").click()
    large = page.locator("dialog.enlarged img")
    assert large.bounding_box()["width"] > 2 * page.viewport_size["width"]
    _, vector = seen.download(page.get_by_role("link", name="Save"))
    saved = ElementTree.fromstring(vector)
    caption = figure.locator(".caption-text").inner_text()
    assert "".join(caption.split()[:4]) in "".join("".join(saved.itertext()).split())
    page.get_by_role("button", name="Close").click()
    expect(large).to_have_count(0)
    assert seen.problems() == {}


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("树状图", "book/glossary.html#term-dendrogram"),
        ("BPTT", "notebooks/bptt.html"),
        ("dendrogram", "book/glossary.html#term-dendrogram"),
    ],
)
def test_search_puts_the_right_place_first_and_fits_a_phone(visit, query, first):
    page = search(visit, query, "phone")
    expect(page.locator("#search-results li > a").first).to_have_attribute(
        "href", first
    )
    assert page.locator("html, #search-results").evaluate_all(CUT_OFF) == []


def test_the_search_icon_leaves_room_for_the_first_letter(visit):
    form = search(visit, "xor").locator("form.bd-search:visible")
    icon = form.locator("i").bounding_box()
    text = form.locator("input").evaluate(
        "e => e.getBoundingClientRect().x + parseFloat(getComputedStyle(e).paddingLeft)"
    )
    assert icon["x"] + icon["width"] <= text


def test_picking_a_section_on_a_phone_closes_the_drawer(visit):
    page = visit("notebooks/xor.html", "phone").page
    page.locator(".secondary-toggle:visible").click()
    page.locator("dialog[open]").get_by_role("link", name="Summary").click()
    expect(page.locator("dialog[open]")).to_have_count(0)
    expect(page.locator("#summary h2")).to_be_in_viewport()


@pytest.mark.parametrize("width", [960, 980, 1280])
def test_the_menu_button_hides_and_shows_the_sidebar(visit, width):
    page = visit("book/index.html").page
    page.set_viewport_size({"width": width, "height": 900})
    link = page.locator(".bd-links a", has_text="XOR")
    for visible in False, True:
        page.locator(".primary-toggle:visible").click()
        expect(link).to_be_visible(visible=visible)
    expect(page.locator("dialog[open]")).to_have_count(0)
