"""Set tables for paper, whether written in Markdown or output by a cell as HTML."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from bs4 import Tag
from docutils import nodes

LINE, GAP, SIZE = 455, 10, 9  # points: the page's line, between columns, the type
LETTER = 0.53  # a generous mean width, as a share of the type's size
WRAP = 70  # letters, beyond which a cell asks for no more width
LONG = 18  # lines, beyond which a table may run on to the next page
MINUS = re.compile(r"(?<![^\s(])-(?=\d)")


def tex(source: str) -> nodes.raw:
    return nodes.raw("", source, format="latex")


def run_on(*content: nodes.Node) -> nodes.inline:
    """Outside a paragraph, Sphinx would put each piece on a line of its own."""
    return nodes.inline("", "", *content)


@dataclass
class Cell:
    content: list[nodes.Node]
    text: str
    span: int = 1


def from_markdown(table: nodes.table) -> list[nodes.Node]:
    def cell(entry: nodes.entry) -> Cell:
        content = [node for paragraph in entry for node in paragraph.children]
        return Cell(content, "".join(map(as_wide_as, content)))

    head, body = (
        [
            [cell(entry) for entry in row]
            for part in table.findall(kind)
            for row in part.children
        ]
        for kind in (nodes.thead, nodes.tbody)
    )
    return typeset(head, body)


def as_wide_as(node: nodes.Node) -> str:
    """Some text that takes about as much room as the node will."""
    if isinstance(node, nodes.raw):
        return ""
    if isinstance(node, nodes.math):
        return re.sub(r"\\[a-z]+", "x", re.sub(r"[\s{}^_]", "", node.astext())) + "xx"
    return node.astext()


def from_html(table: Tag, link: Callable[[str], str]) -> list[nodes.Node]:
    """``link`` turns the address in an ``href`` into one within the PDF."""

    for name in table.select(".reading"):  # on paper, each page repeats the head
        name.decompose()

    def cell(tag: Tag) -> Cell:
        return Cell(inline(tag, link), lines(tag), int(tag.get("colspan", 1)))

    head, body = (
        [[cell(tag) for tag in row(["td", "th"])] for row in table.select(f"{part} tr")]
        for part in ("thead", "tbody")
    )
    return typeset(head, body)


def lines(tag: Tag) -> str:
    return "".join(
        part if isinstance(part, str) else "\n" * (part.name in ("br", "div"))
        for part in tag.descendants
    )


def label(target: str) -> str:
    """LaTeX's name for the place that Sphinx calls ``%page#anchor``."""
    page, _, anchor = target.removeprefix("%").partition("#")
    return f"{page}:{anchor or ':doc'}"


def inline(parent: Tag, link: Callable[[str], str]) -> list[nodes.Node]:
    content = []
    for tag in parent.children:
        if isinstance(tag, str):
            content.append(nodes.Text(MINUS.sub("\N{MINUS SIGN}", tag)))
            continue
        if tag.has_attr("id"):
            content.append(tex(rf"\rowlabel{{{label(link('#' + tag['id']))}}}"))
        inner = inline(tag, link)
        if tag.name == "a":
            target = link(tag["href"])
            content.append(nodes.reference("", "", *inner, refuri=target))
            if tag.get_text() == "The evidence":  # for those who read on paper
                content.append(tex(rf" is on page~\pageref{{{label(target)}}}."))
        elif tag.name == "br":
            content.append(tex(r"\par "))
        elif tag.name == "div":
            content += [tex(r"\cellnote{"), *inner, tex("}")]
        else:
            kind = {"b": nodes.strong, "i": nodes.emphasis}.get(tag.name, nodes.inline)
            content.append(kind("", "", *inner))
    return content


def fit(head: list[list[Cell]], body: list[list[Cell]]) -> tuple[list[float], float]:
    """Share the line among the columns as a browser would, and size the type."""
    count = max(sum(cell.span for cell in row) for row in head + body)
    least, most = [1.0] * count, [1.0] * count
    for number, row in enumerate(head + body):
        letter = LETTER * (1.1 if number < len(head) else 1)  # bold is wider
        column = 0
        for cell in row:
            if cell.span == 1:
                word = max(map(len, re.split(r"[ \n]", cell.text))) + 1
                line = max(map(len, cell.text.split("\n"))) + 1
                least[column] = max(least[column], letter * word)
                most[column] = max(most[column], letter * min(line, WRAP))
            column += cell.span
    room = LINE - GAP * (count - 1)
    size = min(SIZE, room / sum(least))
    slack = sum(most) - sum(least)
    share = (room / size - sum(least)) / slack if slack else 0
    wraps = max(most) >= LETTER * WRAP
    if not wraps and all(cell.span == 1 for row in body for cell in row):
        share = min(share, 1)
    widths = [size * (a + share * (b - a)) for a, b in zip(least, most, strict=True)]
    return widths, size


def typeset(head: list[list[Cell]], body: list[list[Cell]]) -> list[nodes.Node]:
    widths, size = fit(head, body)

    def columns(widths: list[float]) -> str:
        return "@{}" + "".join(f"P{{{width:.1f}pt}}" for width in widths) + "@{}"

    def cells(row: list[Cell], font: str = "") -> list[nodes.Node]:
        content, column = [], 0
        for cell in row:
            opening = "&" if column else ""
            if cell.span > 1:
                width = sum(widths[column : column + cell.span]) + GAP * (cell.span - 1)
                spec = columns([width]).removeprefix("@{}" if column else "")
                opening += rf"\multicolumn{{{cell.span}}}{{{spec}}}"
                content += [tex(opening + "{"), *cell.content, tex("}")]
            else:
                content += [tex(f"{opening}{font} "), *cell.content]
            column += cell.span
        return content

    def height(row: list[Cell]) -> float:
        return max(
            sum(1 + len(line) * LETTER * size // width for line in c.text.split("\n"))
            for c, width in zip(row, widths, strict=False)
        )

    heights = [height(row) for row in body]
    kind = "longtable" if sum(heights) > LONG else "tabular"
    content = [tex(rf"\begin{{{kind}}}{{{columns(widths)}}}\toprule ")]
    for row in head:
        content += [*cells(row, r"\bfseries"), tex("\\\\\\midrule\n")]
    if kind == "longtable":
        content.append(tex("\\endhead\n"))
    for number, row in enumerate(body, start=1):
        content += cells(row)
        if number == len(body):
            content.append(tex("\\\\\\bottomrule\n"))
        elif len(row) == 1 < len(widths):  # a claim stays with the verdicts below it
            content.append(tex("\\\\*\\noalign{\\nobreak\\vskip3pt}\n"))
        else:
            alone = min(sum(heights[:number]), sum(heights[number:])) < 4
            rule = "\\rowrule" if max(heights) > 1 else ""
            content.append(tex(f"\\\\*{rule}\\rowbreak{{{10_000 * alone}}}\n"))
    before = r"\beforelongtable" if kind == "longtable" else ""
    opening = tex(f"\n{before}\\begin{{booktable}}{{{size:.1f}}}")
    closing = tex(f"\\end{{{kind}}}\\end{{booktable}}\n")
    table = run_on(opening, *content, closing)
    if kind == "tabular":
        table["height_in_lines"] = 1.2 * sum(heights) + 3
    return [table]
