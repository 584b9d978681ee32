"""Runs in Pyodide, as part of the build, with the build's scratch folder as /work.

It compiles the packages, and plays a first throw to learn which of them that needs.
"""

import json
import os
import pkgutil
import py_compile
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

PACKAGE, LIBRARY = Path("/work/package"), Path("/work/stdlib")
# A snapshot can hold no extension in C, so what needs this one is imported afresh each time.
NEED_RPDS = ("jsonschema", "jsonschema_specifications", "referencing", "rpds")
BOTH = [None, None]


def compile_file(source: Path, root: Path, *, keep_source: bool) -> None:
    py_compile.compile(
        str(source),
        None if keep_source else str(source.with_suffix(".pyc")),
        source.relative_to(root).as_posix(),
        doraise=True,
        invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
    )
    if not keep_source:
        source.unlink()


def ask(name: str, request: object) -> Any:
    from dicerules.web.in_browser import answer_in_browser

    reply = json.loads(answer_in_browser(name, json.dumps(request), lambda *_: None))
    assert "refusal" not in reply, reply
    return reply


def form_for(game: str) -> dict[str, object]:
    """As static/setup.js asks for it, before anything has been changed."""
    sides = dict.fromkeys(("teams", "rosters", "names", "pitchers", "orders"), BOTH)
    return {"game": game, "overlays": [], "seed": "", "settings": {}, **sides}


def play_a_little(game: str) -> None:
    ask("play/setup", form_for(game))
    record = {"save": ask("play/start", form_for(game))["save"], "answers": []}
    token = ask("play/resume", record)["token"]
    token = ask("play/move", {"token": token, "move": "roll", "text": "", "computer": []})["token"]
    ask("play/box", {"token": token})


def main() -> None:
    for source in list(PACKAGE.rglob("*.py")):  # dicerules compiles its own source to WebAssembly
        compile_file(source, PACKAGE, keep_source=source.is_relative_to(PACKAGE / "dicerules"))
    sys.path.append(str(PACKAGE))
    os.chdir(Path.home())  # an empty shelf
    sys.dont_write_bytecode = True
    os.environ["XDG_CACHE_HOME"] = str(PACKAGE / ".cache")  # so that the parser comes ready made

    games = [game["name"] for game in ask("play/catalogue", {})["games"]]
    for game in games:
        play_a_little(game)
    first = [*sys.modules, "encodings.cp437"]  # which zipimport asks for

    calls: list[tuple[str, object]] = [("play/catalogue", {}), ("workshop/offers", {})]
    calls.append(("season/choices", {}))
    calls += [("play/setup", form_for(game)) for game in games]
    ready_made = [[name, request, ask(name, request)] for name, request in calls]

    # Of the standard library only what is used is compiled, since bytecode is the larger.
    for name in ("odds", "render", "service", "statistics"):
        package = import_module(f"dicerules.{name}")
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            import_module(module.name)
    for name in [*sys.modules, *first]:
        stem = LIBRARY / name.replace(".", "/")
        for source in filter(Path.is_file, (stem.with_suffix(".py"), stem / "__init__.py")):
            compile_file(source, LIBRARY, keep_source=False)

    preloaded = [
        name
        for name in first
        if name != "__main__" and getattr(sys.modules.get(name), "__name__", "") == name
        if name.partition(".")[0] not in NEED_RPDS
    ]
    prepared = {"first": first, "preloaded": preloaded, "ready_made": ready_made}
    Path("/work/prepared.json").write_text(json.dumps(prepared))


main()
