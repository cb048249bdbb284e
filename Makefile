# Needs only make and Python 3.15: uv installs the rest from uv.lock.

PYTHON ?= python3
NOTEBOOKS ?= $(wildcard notebooks/*.ipynb)
TESTS ?= tests
TO ?= handout
IN ?= notebooks

LOCAL_UV := .uv/bin/uv
UV ?= $(if $(shell command -v uv),uv,$(LOCAL_UV))
# In CI, a lock file that has fallen behind pyproject.toml is an error.
RUN = $(UV) run $(if $(CI),--locked,--frozen)
# A worker a core. Each takes whole files, in the order that tools/cores.py gives.
PYTEST = $(RUN) python -m pytest -n auto --dist loadfile
NBVAL = --nbval --nbval-current-env $(NOTEBOOKS)

# Many containers set this, and then every kernel and worker compiles the package anew.
unexport PYTHONDONTWRITEBYTECODE

# Let Linux's C library reuse the memory of large arrays, and not ask for it each time.
book test unit nbval refresh: export MALLOC_MMAP_THRESHOLD_ = 33554432
book test unit nbval refresh: export MALLOC_TRIM_THRESHOLD_ = 500000000

.PHONY: book pdf proofread test lint unit nbval pages installs gpt2 lab handout refresh benchmark clean
.NOTPARALLEL:

# Execute every notebook and build the book. Any warning is an error.
# With OUTPUTS=notebooks nothing is executed, and the stored outputs are shown.
book: export BOOK_OUTPUTS = $(OUTPUTS)
book:
	rm -rf _build/html _build/jupyter_execute
	$(RUN) jupyter-book build . --all --warningiserror --nitpick --keep-going

# Typeset the book, from the outputs of `make test` or `make book` if they are current.
# It needs TeX, and says what to install. The next `make book` links to the PDF.
pdf:
	$(RUN) python -m tools.pdf $(OUTPUTS)

# Read the PDF, with Poppler's tools.
proofread:
	$(RUN) python -m pytest tests/pdf/proofread.py

# The workers fill the cores, so more threads for NumPy would only get in the way.
test unit: export OPENBLAS_NUM_THREADS = 1

# The notebooks and the unit tests share one queue, so the small tests fill its end.
test: lint
	$(PYTEST) $(NBVAL) $(TESTS)

lint:
	$(RUN) ruff check
	$(RUN) ruff format --check
	$(RUN) mypy

unit:
	$(PYTEST) $(TESTS)

# Rerun the notebooks, compare what they print with what is stored, and check the prose.
nbval:
	$(PYTEST) $(NBVAL)

# Read the built book, and the notebooks in JupyterLab, with Chromium and Firefox: those
# on PATH, or CHROMIUM=/path/to/chrome and FIREFOX=/path/to/firefox.
pages: | _build/html/index.html
	$(RUN) --group lab python -m pytest -n 2 tests/pages

# Install the package outside the checkout, from a wheel and from git, and run it.
installs:
	$(RUN) python -m pytest -n 2 tests/installs

# Download GPT-2 (550 MB, once), and check some of its stored results against it.
# A mirror may need a long timeout, but one of weeks overflows in the Hub's client.
gpt2: export HF_HUB_ETAG_TIMEOUT = 1500
gpt2:
	$(RUN) --group gpt2 python -m tools.gpt2 check

# A container's only user is often root, whom Jupyter otherwise refuses.
lab:
	$(RUN) --group lab jupyter lab --allow-root --LabApp.default_url="/lab/tree/$(IN)"

# Write the notebooks without their solutions, and the package for them to install.
handout:
	$(RUN) python -m tools.publish "$(TO)" $(NOTEBOOKS) --repository "$(REPOSITORY)"

# Store new outputs and results: in all notebooks, or in NOTEBOOKS=notebooks/xor.ipynb.
refresh:
	$(RUN) python -m tools.refresh $(NOTEBOOKS)

# JAX and PyTorch take gigabytes, so they get an environment of their own.
benchmark: export UV_PROJECT_ENVIRONMENT = .venv-peers
benchmark:
	$(RUN) --group peers python benchmarks/run.py
	$(RUN) --group peers python benchmarks/small_calls.py

# Remove what was built or compiled. The environments stay.
clean:
	rm -rf _build dist .mypy_cache .pytest_cache .ruff_cache
	find benchmarks book elman tests tools -name __pycache__ -prune -exec rm -rf {} +

_build/html/index.html:
	$(MAKE) book

book pdf proofread test lint unit nbval pages installs gpt2 lab handout refresh benchmark: | $(filter $(LOCAL_UV),$(UV))

$(LOCAL_UV):
	$(PYTHON) tools/get_uv.py .uv
