"""Python for the browser: Pyodide, and the packages in packs that are fetched as needed."""

from __future__ import annotations

import json
import re
import shutil
import subprocess
import sys
from collections.abc import Mapping
from importlib.metadata import distributions
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import ZipFile

import click

from dicerules.statistics import lahman
from website import HERE, ROOT
from website.packs import Files, add_pack, as_tar, as_zip, files_in, modules_in, split, top_of

PYODIDE = ROOT / "node_modules" / "pyodide"
_SERVER_ONLY = {"click", "starlette", "uvicorn", "wasmtime"}
# A package with no wheel for the browser is taken from Linux's, and runs without its C parts.
_PLATFORMS = ("pyemscripten_{abi_version}_wasm32", "manylinux2014_x86_64")
_UNUSED = re.compile(r"/(tests|f2py|include|web/static)/|(linux-gnu\.so|\.(pyi|c|h|a|pxd))$")


class Runtime(NamedTuple):
    """Where each part is in the site."""

    pyodide: str
    standard_library: str
    first: str  # the pack with all that the first throw needs
    packs: dict[str, list[str]]  # the others, each with the modules whose import calls for it
    preloaded: list[str]  # modules that a browser's snapshot of a started Python has in it
    sizes: dict[str, int]  # of what is fetched at the start
    lock: dict[str, Any]
    ready_made: list[Any]  # replies that the first screens need, so they wait for none of this


def add(site: Path, work: Path, years: Mapping[int, Files]) -> Runtime:
    info = json.loads((PYODIDE / "pyodide-lock.json").read_text())["info"]
    package = work / "package"
    _install(package, work / "wheels", info)
    (package / lahman.EXTRACTS).mkdir()
    (package / lahman.EXTRACTS / "__init__.py").write_text(f"YEARS = {[*years]}\n")
    with ZipFile(PYODIDE / "python_stdlib.zip") as archive:
        archive.extractall(work / "stdlib")
    _run("node", HERE / "prepare.mjs", work, HERE / "prepare.py")
    prepared = json.loads((work / "prepared.json").read_text())

    needed = set(prepared["first"])
    first, later = split(files_in(package), needed)
    library = files_in(work / "stdlib")
    later["standard"] = {n: library.pop(n) for n in [*library] if top_of(n) not in needed}
    later |= {f"years/{year}": files for year, files in years.items()}
    packs = {add_pack(site, stem, as_tar(some)): modules_in(some) for stem, some in later.items()}

    pyodide = f"runtime/pyodide-{json.loads((PYODIDE / 'package.json').read_text())['version']}/"
    (site / pyodide).mkdir()
    for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"):
        # Not every host knows that an .mjs file is a script.
        shutil.copy(PYODIDE / name, site / pyodide / name.replace(".mjs", ".js"))
    library_pack = add_pack(site, "python", as_zip(library))
    first_pack = add_pack(site, "first", as_tar(first))
    at_start = (library_pack, first_pack, f"{pyodide}pyodide.asm.wasm")
    return Runtime(
        pyodide=pyodide,
        standard_library=library_pack,
        first=first_pack,
        packs=packs,
        preloaded=prepared["preloaded"],
        sizes={name: (site / name).stat().st_size for name in at_start},
        lock={"info": info, "packages": {}},
        ready_made=prepared["ready_made"],
    )


def _install(package: Path, wheels: Path, info: Mapping[str, str]) -> None:
    pip = (sys.executable, "-m", "pip", "--quiet")
    _run(*pip, "wheel", "--no-deps", "--wheel-dir", wheels, ROOT)
    _run(
        *(*pip, "download", "--no-deps", "--only-binary=:all:", "--dest", wheels),
        *(f"--platform={platform.format(**info)}" for platform in _PLATFORMS),
        *("--python-version", info["python"], "--requirement", HERE / "packages.txt"),
    )
    for wheel in wheels.iterdir():
        with ZipFile(wheel) as archive:
            archive.extractall(package, [n for n in archive.namelist() if not _UNUSED.search(n)])
    _require_all_packages(package)
    for record in package.glob("*.dist-info/RECORD"):
        record.unlink()


def _require_all_packages(package: Path) -> None:
    def key(requirement: str) -> str:
        return re.split(r"[^\w-]", requirement)[0].lower().replace("_", "-")

    present = {key(one.name): one for one in distributions(path=[str(package)])}
    needed = {key(one) for one in present["dicerules"].requires or () if "extra ==" not in one}
    if missing := needed - present.keys() - _SERVER_ONLY:
        raise click.ClickException(f"Pin these in website/packages.txt: {', '.join(missing)}.")


def _run(*command: str | Path) -> None:
    ran = subprocess.run(command, capture_output=True, text=True, check=False)
    if ran.returncode:
        said = ran.stdout + ran.stderr
        raise click.ClickException(f"{' '.join(map(str, command))} failed:\n{said[-4000:]}")
