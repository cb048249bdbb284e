"""Each check of a page can fail."""

import shutil
import socket

import pytest
from reader import BOOK, MATHJAX, MAX_BYTES

MATHS = f'<script src="{MATHJAX}"></script>'
SOUND = rf"""{MATHS} <p id="here">\(x^2\) <code>\alpha {{role}}</code>
<a href="#here">Here</a> <img src="logo.svg" alt="A tree">
<div style="overflow-x: auto"><p style="width: 900px">Wide, but boxed</p></div>"""


@pytest.fixture
def problems_of(visit, tmp_path):
    for name in (MATHJAX, "logo.svg"):
        shutil.copy(BOOK / "_static" / name, tmp_path)
    (tmp_path / "heavy.js").write_bytes(b" " * MAX_BYTES)

    def problems(body):
        (tmp_path / "page.html").write_text(f"<!doctype html>{body}", encoding="utf-8")
        return set(visit("page.html", "phone", root=tmp_path).problems())

    return problems


def test_a_sound_page_passes(problems_of):
    assert problems_of(SOUND) == set()


@pytest.mark.parametrize(
    ("kind", "body"),
    [
        ("console error", "<script>console.error('Oh')</script>"),
        ("console error", "<script>undefinedFunction()</script>"),
        ("raw LaTeX", r"<p>\(x\)</p>"),
        ("raw LaTeX", "<details>$h_t$</details>"),
        ("raw LaTeX", rf"{MATHS} \(\nosuchcommand\)"),
        ("raw LaTeX", rf"{MATHS} \(x^2^3\)"),
        ("raw markup", "{glue:text}<code>xor_dip</code>"),
        ("raw markup", ":func:<code>sweep</code>"),
        ("raw markup", "<span class='problematic'>*</span>"),
        ("broken image", "<img src='page.html' alt='Not a picture'>"),
        ("no alt text", "<img src='logo.svg'>"),
        ("no alt text", "<img src='logo.svg' alt='logo.svg'>"),
        ("broken link", "<a href='nowhere.html'>There</a>"),
        ("broken link", "<a href='#nowhere'>There</a>"),
        ("sideways overflow", "<p style='width: 900px'>Wide</p>"),
        (
            "sideways overflow",
            "<main style='overflow: auto'><article style='width: 900px'>Wide</article>",
        ),
        ("too heavy", "<script src='heavy.js'></script>"),
    ],
)
def test_a_fault_is_found(problems_of, needs, kind, body):
    if kind == "too heavy":
        needs("file requests")
    assert problems_of(body) == {kind}


def test_an_outside_request_is_found(problems_of):
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f"http://127.0.0.1:{server.getsockname()[1]}/script.js"
        assert "outside request" in problems_of(f"<script src='{url}'></script>")
