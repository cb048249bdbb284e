"""Write a result whole or not at all, and never over another by accident."""

import os
from pathlib import Path
from secrets import token_hex


def check_writable(path: Path, overwrite: bool) -> None:
    """Raise now, before any long work, if a result could not be written here."""
    if path.is_symlink() or (path.exists() and not path.is_file()):
        raise OSError(f"{path} is a folder, a link or a device, not a plain file")
    if path.exists() and not overwrite:
        raise FileExistsError(f"{path} already exists")
    if not (path.parent.is_dir() and os.access(path.parent, os.W_OK)):
        raise OSError(f"{path.parent} is not a folder that you may write in")


def write_atomically(
    path: str | os.PathLike[str], data: bytes, overwrite: bool = False
) -> None:
    """Write ``data`` beside ``path``, then move it into place."""
    path = Path(path)
    check_writable(path, overwrite)
    draft = path.with_name(f".{token_hex(8)}.part")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
