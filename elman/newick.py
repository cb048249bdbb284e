"""Newick, the bracket notation for trees. Use it through :class:`elman.trees.Tree`."""

import re
from collections.abc import Sequence

import numpy as np

Join = tuple[int, int, float]
"""Two nodes, and the height at which they meet. Nodes are numbered as in SciPy."""

_PLAIN = r"[^\s(),;:'\[\]]+"


def read(text: str) -> tuple[list[str], list[Join]]:
    """Read a binary tree whose joins are labelled with their heights, or not at all."""
    tokens = re.findall(rf"\)(?:{_PLAIN})?|{_PLAIN}|\S", text.strip().removesuffix(";"))
    # Collapsing every pair must leave a single node.
    shape = "".join("x" if re.fullmatch(_PLAIN, t) else t[0] for t in tokens)
    labels = [token for token, kind in zip(tokens, shape, strict=True) if kind == "x"]
    while "(x,x)" in shape:
        shape = shape.replace("(x,x)", "x")
    if shape != "x":
        raise ValueError(
            "expected nested pairs such as ((a,b)0.5,c)1.2; "
            "with no quotes or branch lengths"
        )
    given = {len(token) > 1 for token in tokens if token[0] == ")"}
    if len(given) > 1:
        raise ValueError("give a height for every join, or for none")

    leaves = iter(range(len(labels)))
    heights = [0.0] * len(labels)
    joins: list[Join] = []
    stack: list[int] = []
    for token in tokens:
        if token[0] == ")":
            second, first = stack.pop(), stack.pop()
            stack.append(len(heights))
            heights.append(float(token[1:] or max(heights[first], heights[second]) + 1))
            joins.append((first, second, heights[-1]))
        elif token not in ("(", ","):
            stack.append(next(leaves))
    return labels, joins


def write(labels: Sequence[str], joins: Sequence[Join]) -> str:
    """Write a tree with branch lengths."""
    texts = {leaf: _quoted(label) for leaf, label in enumerate(labels)}
    heights = [0.0] * len(labels)
    for *pair, height in joins:
        first, second = (
            f"{texts.pop(int(node))}:{_decimal(height - heights[int(node)])}"
            for node in pair
        )
        texts[len(heights)] = f"({first},{second})"
        heights.append(height)
    return texts.popitem()[1] + ";"


def _quoted(label: str) -> str:
    # A bare underscore would be read as a space, and a bare number as a number.
    return label if label.isalpha() else "'" + label.replace("'", "''") + "'"


def _decimal(length: float) -> str:
    return np.format_float_positional(length, 8, fractional=False, trim="-")
