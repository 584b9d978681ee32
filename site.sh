#!/usr/bin/env bash
# Builds the static site, on which dicerules runs in the browser. docs/site.md says more.
#
#   ./site.sh FOLDER
#
# It needs Python 3.11 or later, and npm. PYTHON names the Python to make .venv from.
set -euo pipefail
root=$(cd "$(dirname "$0")" && pwd)

command -v npm >/dev/null || {
    echo "This needs npm, which comes with Node.js. Install that, and try again." >&2
    exit 1
}
[ -x "$root/.venv/bin/pip" ] || "${PYTHON:-python3}" -m venv "$root/.venv"
"$root/.venv/bin/pip" install --quiet --editable "$root[history]" markdown-it-py
(cd "$root" && npm install --silent --no-package-lock --no-audit --no-fund)
PYTHONPATH=$root exec "$root/.venv/bin/python" -m website "$@"
