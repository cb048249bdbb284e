"""Let the examples in docstrings be pasted into a new interpreter."""

from sphinx.application import Sphinx


def add_import(
    app: Sphinx, kind: str, name: str, thing: object, options: dict, lines: list[str]
) -> None:
    """Doctest runs them inside their module, where nothing needs importing."""
    module, _, short = name.rpartition(".")
    for at in reversed(range(len(lines))):
        if lines[at].startswith(">>> ") and not lines[at - 1]:
            lines.insert(at, f">>> from {module} import {short}")


def setup(app: Sphinx) -> dict[str, bool]:
    app.setup_extension("sphinx.ext.autodoc")
    app.connect("autodoc-process-docstring", add_import)
    return {"parallel_read_safe": True}
