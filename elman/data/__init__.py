"""A book and a part-of-speech lexicon. ``CREDITS.md``, beside them, says whose."""

from importlib.resources import files


def alice() -> str:
    """Give the text of Lewis Carroll's *Alice's Adventures in Wonderland*."""
    return _read("alice.txt")


def tags() -> dict[str, str]:
    """Give the Penn Treebank tag in Brill's lexicon, for the words of *Alice*."""
    entries = map(str.split, _read("brill-lexicon.txt").splitlines())
    return {word.lower(): tag for word, tag in entries}


def _read(name: str) -> str:
    return files(__name__).joinpath(name).read_text(encoding="utf-8")
