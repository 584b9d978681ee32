#!/usr/bin/env bash
# Runs every check, in a virtual environment (.venv) that it makes if need be.
#
#   ./test.sh            style, types, imports and tests
#   ./test.sh -k walk    the same, with these arguments for pytest
#   ./test.sh lint       all but the tests
#
# PYTHON names the Python to make the environment from. Without Chromium the browser tests skip,
# and without npm so do the checks of the page's scripts, and the tests of the static site.
set -euo pipefail
cd "$(dirname "$0")"

if [ ! -x .venv/bin/pip ]; then
    python=${PYTHON:-python3}
    "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' || {
        echo "This needs Python 3.11 or later. Name one, as in: PYTHON=python3.12 ./test.sh" >&2
        exit 1
    }
    echo "Making .venv"
    "$python" -m venv .venv
fi
export VIRTUAL_ENV=$PWD/.venv PATH=$PWD/.venv/bin:$PATH
unset PYTHONDONTWRITEBYTECODE # or every process that a test starts compiles every library again

# uv is several times faster, but only pip knows of a mirror that is set up for pip.
[ -x .venv/bin/uv ] || pip install --quiet uv
uv pip install --quiet --editable '.[dev]' || pip install --quiet --editable '.[dev]'

ruff check
ruff format --check
mypy
lint-imports
if command -v npm >/dev/null || [ "${DICERULES_REQUIRE_BROWSER:-}" = 1 ]; then
    npm install --silent --no-package-lock --no-audit --no-fund
    npm run --silent check
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    export DICERULES_SITE=$scratch/site # which the tests build
else
    echo "Without npm, the page's scripts and the static site are not checked." >&2
fi
[ "${1:-}" = lint ] || pytest -n auto --dist worksteal "$@"
