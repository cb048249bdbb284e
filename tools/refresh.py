"""Execute notebooks and store their outputs, with no trace of when or where."""

import sys
from tempfile import TemporaryDirectory

import nbformat
from nbconvert.preprocessors import ExecutePreprocessor

METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def refresh(path: str) -> None:
    notebook = nbformat.read(path, 4)
    executor = ExecutePreprocessor(
        kernel_name="python3", record_timing=False, coalesce_streams=True
    )
    with TemporaryDirectory() as folder:
        executor.preprocess(notebook, {"metadata": {"path": folder}})
    notebook.metadata = nbformat.from_dict(METADATA)
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for path in sys.argv[1:]:
        print(path, flush=True)
        refresh(path)
