"""Execute notebooks and store their outputs, with no trace of when or where."""

import sys
from base64 import b64decode
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbconvert.preprocessors import ExecutePreprocessor

METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}
# The README and the front page cannot show a notebook's figure, so it gets a file.
EXPORTED = {"classes-tanglegram": Path(__file__).parents[1] / "book/tanglegram.png"}


def refresh(path: str) -> None:
    notebook = nbformat.read(path, 4)
    executor = ExecutePreprocessor(
        kernel_name="python3", record_timing=False, coalesce_streams=True
    )
    with TemporaryDirectory() as folder:
        executor.preprocess(notebook, {"metadata": {"path": folder}})
    notebook.metadata = nbformat.from_dict(METADATA)
    nbformat.write(notebook, path)
    for cell in notebook.cells:
        name = cell.metadata.get("mystnb", {}).get("figure", {}).get("name")
        if name in EXPORTED:
            EXPORTED[name].write_bytes(b64decode(cell.outputs[0].data["image/png"]))


if __name__ == "__main__":
    for path in sys.argv[1:]:
        print(path, flush=True)
        refresh(path)
