"""Write a result whole or not at all, and never over another by accident."""

import os
from pathlib import Path
from secrets import token_hex


def write_atomically(
    path: str | os.PathLike[str], data: bytes, overwrite: bool = False
) -> None:
    """Write ``data`` beside ``path``, then move it into place."""
    path = Path(path)
    if path.exists() and not overwrite:
        raise FileExistsError(f"{path} already exists")
    if not path.parent.is_dir():
        raise FileNotFoundError(f"there is no folder {path.parent}")
    draft = path.with_name(f".{token_hex(8)}.part")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
