"""``python -m elman`` is the ``elman`` command."""

import sys

from elman.cli import main

if __name__ == "__main__":
    sys.exit(main())
