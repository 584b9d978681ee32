"""`./site.sh FOLDER`"""

from __future__ import annotations

import json
import shutil
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from website import manual, pages, runtime, years

_MARK = "site.json"


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--year", "only", type=int, multiple=True, help="Leave out all other real years.")
def main(folder: Path, only: tuple[int, ...]) -> None:
    """Build the site in FOLDER, which is new, or empty, or holds an earlier build."""
    earlier = _built_in(folder)
    with TemporaryDirectory() as scratch:
        site, work = Path(scratch, "site"), Path(scratch, "work")
        click.echo("Fetching and compiling the packages, and cutting the years apart.", err=True)
        contents = runtime.add(site, work, years.packages(only))
        pages.add(site, contents)
        manual.add(site)
        _add_offline_list(site, contents)
        for name in earlier:
            (folder / name).unlink(missing_ok=True)
        shutil.copytree(site, folder, dirs_exist_ok=True)
    click.echo(f'Built. To try it: python3 -m http.server --directory "{folder}"', err=True)


def _built_in(folder: Path) -> list[str]:
    """The files of an earlier build. Nothing else is ever deleted."""
    present = _files_in(folder)
    if (folder / _MARK).is_file():
        built = set(json.loads((folder / _MARK).read_text())["files"])
        return [name for name in present if name in built]
    if any(not name.startswith(".") for name in present):
        raise click.UsageError(f'"{folder}" has other files in it. Name a new or empty folder.')
    return []


def _files_in(folder: Path) -> list[str]:
    return sorted(p.relative_to(folder).as_posix() for p in folder.rglob("*") if p.is_file())


def _add_offline_list(site: Path, contents: runtime.Runtime) -> None:
    """Any change to the site changes the service worker, which is how a browser learns of it."""
    files = [name for name in _files_in(site) if name != "sw.js"]
    digest = sha256()
    for name in files:
        digest.update((site / name).read_bytes())
    packs = contents.packs
    later = [n for n in files if n.startswith("manual/") or (n in packs and "/years/" not in n)]
    offline = {
        "version": digest.hexdigest()[:16],
        "first": [name for name in files if name not in packs and name not in later],
        "later": later,
    }
    worker = site / "sw.js"
    script = worker.read_text(encoding="utf-8").replace('"OFFLINE"', repr(json.dumps(offline)))
    worker.write_text(script, encoding="utf-8")
    (site / _MARK).write_text(json.dumps({"files": [*files, "sw.js"]}))


main(prog_name="./site.sh")
