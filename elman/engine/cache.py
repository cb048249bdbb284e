"""Keep compiled code on disk, in such a way that any mishap costs only a recompile.

Numba's own cache numbers its files and keeps an index, so a failed write can leave
the index pointing at the code for another network. Here a file is named by a hash
of all that went into it, and it begins with a hash of its name and contents.
"""

import pickle
import sys
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

import numba
from numba.core.caching import FunctionCache
from numba.core.serialize import dumps

_SOURCES = [path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py"))]
SOURCE_HASH = sha256(b"".join(_SOURCES)).hexdigest()[:16]


class Files:
    """A folder of compiled code, with one file for each kind of network."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def path(self, key: Any) -> Path:
        recipe = repr((key, numba.__version__, sys.version)).encode()
        return self.folder / f"{SOURCE_HASH}-{sha256(recipe).hexdigest()[:32]}.kernel"

    def load(self, key: Any) -> Any:
        path = self.path(key)
        with suppress(OSError):
            contents = path.read_bytes()
            seal, code = contents[:32], contents[32:]
            if seal == sha256(path.name.encode() + code).digest():
                return pickle.loads(code)
        return None

    def save(self, key: Any, compiled: Any) -> None:
        path, code = self.path(key), dumps(compiled)
        path.write_bytes(sha256(path.name.encode() + code).digest() + code)
        for other in self.folder.glob("*.kernel"):
            if not other.name.startswith(SOURCE_HASH):
                other.unlink()


class Cache(FunctionCache):
    """Numba's cache, in the folder that Numba chooses, with our files."""

    def __init__(self, function: Any) -> None:
        super().__init__(function)
        self._cache_file = Files(Path(self.cache_path))

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        # Numba would first import its whole library, which the kernel never calls.
        return self._load_overload(sig, target_context)

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(OSError):
            super().save_overload(sig, data)


def keep_on_disk(compiled: Any) -> Any:
    """Give a compiled function a cache, if there is a folder to write in."""
    if not numba.config.DISABLE_JIT:  # type: ignore[attr-defined]
        with suppress(RuntimeError):
            compiled._cache = Cache(compiled.py_func)
    return compiled
