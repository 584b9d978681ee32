"""Follows `extends`, and merges the files into one document."""

from __future__ import annotations

from dataclasses import replace
from pathlib import PurePosixPath

from dicerules import limits
from dicerules.diagnostics import Problems, Source, Span, problem
from dicerules.loading.files import BUNDLED, Files
from dicerules.loading.sections.cells import LISTED, is_table
from dicerules.loading.yaml.document import (
    Entry,
    Mapping,
    Node,
    Scalar,
    Sequence,
    as_mapping,
    as_scalar,
)
from dicerules.loading.yaml.reader import read_yaml
from dicerules.loading.yaml.shape import check_shape
from dicerules.text import fold, squeeze

FORMAT = 1
# Rules under these keys of `game:` have names, so that those of several files all apply.
STACKING = ("ends", "before_half", "before_batter", "after_batter", "after_half")
FILES = "<files>"  # where the merged document keeps those that went into it
REPLACED = "<replaced>"  # where an outcome keeps the one that it replaces, for `as before`
_NOT_INHERITED = ("format", "extends", "overlay", "examples", "targets", "print")
# An author's sentence for a rule stops being true when a later file changes one of these.
_WORDED = {"do", "when", "dice", "read", "keys", "by", "options", "default", "from", "best"}
_SHORTHANDS = {"options": "default", "counters": "per", "attributes": "type", "players": "kind"}
_NAMED_SECTIONS = ["options", "counters", "attributes", "dice", "decks", "tables"]
_NAMED_SECTIONS += ["outcomes", "choices"]


class Layers:
    """Files in the order in which they apply: each after those that it extends, and each once."""

    def __init__(self, files: Files, problems: Problems) -> None:
        self.files = files
        self.problems = problems
        self.documents: dict[str, Mapping] = {}
        self.mentions: dict[str, Span] = {}  # where the user's own files bring each file in

    def read(self, source: Source) -> Mapping:
        document = read_yaml(source, self.problems)
        check_format(document)
        check_shape(document, self.problems)
        return document

    def add(self, document: Mapping, children: tuple[str, ...] = ()) -> None:
        chain = (*children, document.at.source.name)
        for item in map(as_scalar, document.items("extends")):
            source = self.files.open(item.name(), item.at)
            if source.name in chain:
                loop = " extends ".join((*chain[chain.index(source.name) :], source.name))
                mend = "Take one of these out. To extend a bundled game, leave off its .yaml."
                raise problem(item.at, "extends-loop", f"this goes round in a loop: {loop}", mend)
            if len(chain) + len(self.documents) >= limits.FILES_EXTENDED:
                message = f"this makes more than the limit of {limits.FILES_EXTENDED} files"
                raise problem(item.at, "limit", message, "Join some of them into one.")
            if source.name not in self.documents:
                ours = chain[-1].startswith(BUNDLED)
                self.mentions[source.name] = (ours and self.mentions.get(chain[-1])) or item.at
                self.add(self.read(source), chain)
        text = document.at.source.text  # one file may be reached by two paths
        if "extends" in document or all(d.at.source.text != text for d in self.documents.values()):
            self.documents.setdefault(chain[-1], document)

    def add_overlay(self, source: Source) -> None:
        """A file that only changes things needs no "overlay:" line. A game is no house rule."""
        before = set(self.documents)
        self.add(document := self.read(source))
        for added in (document, *(d for name, d in self.documents.items() if name not in before)):
            tables = added.mapping("tables")
            if "overlay" not in added and any("dice" in tables.mapping(t) for t in tables.entries):
                message = f'"{title_of(added)}" is a game of its own, not a house rule'
                mend = 'If it is a house rule, add the line "overlay:" to it.'
                raise problem(Span(source), "not-an-overlay", message, mend)

    def merged(self) -> Mapping:
        whole = Mapping(next(iter(self.documents.values())).at)
        for number, document in enumerate(self.documents.values()):
            own = {name: e for name, e in document.entries.items() if name not in _NOT_INHERITED}
            if "overlay" in document:
                _check_needs(document, whole, self.mentions.get(document.at.source.name))
                _keep_identity(own, title_of(document), whole)
            _name_lone_rules(own, document.at.source.name if "overlay" in document else "main")
            layer = Mapping(document.at, own, document.broken)
            whole = _merge(whole, layer, number * limits.NODES, ())
        whole.lost.update(*(document.lost for document in self.documents.values()))
        files = Sequence(whole.at, [*self.documents.values()])
        whole.entries[FILES] = Entry(Scalar(whole.at, FILES), files)
        return whole


def check_format(document: Mapping) -> None:
    if (version := document.scalar("format")) and version.number(1) > FORMAT:
        message = f"this file is format {version.value}, and this dicerules reads up to {FORMAT}"
        raise problem(version.at, "newer-format", message, "Upgrade dicerules to read it.")


def _merge(old: Node | None, new: Mapping, layer: int, path: tuple[str, ...]) -> Mapping:
    """Entries are stamped with their layer, so that a row can override part of an older one."""
    old = old if isinstance(old, Mapping) else Mapping(new.at)
    entries = dict(old.entries)
    table = path[:1] == ("tables",) and (len(path) == 2 or is_table(old))
    if path[:1] == ("tables",) and len(path) > 3 and is_table(new) and not is_table(old):
        entries = {}
    if table and "rows" in new and _rereads(old, new):
        entries.pop("rows", None)
    if _is_rule(path) and _WORDED.intersection(new.entries):
        entries.pop("print", None)
    twins = (
        {squeeze(name): name for name in entries if name not in new}
        if path == ("outcomes",)
        else {}
    )
    for name, entry in new.entries.items():
        name = name if name in entries else twins.get(squeeze(name), name)
        value, before = entry.value, entries[name].value if name in entries else None
        if _is_rule((*path, name)) and isinstance(value, Mapping) and [*value.entries] == ["print"]:
            before = before and as_mapping(before, before.at, "when" if "ends" in path else "do")
        elif path == ("outcomes",):
            value, before = _replacing(entries.get(name), entry), None
        if isinstance(before, Sequence) and isinstance(value, Mapping) and "rows" in (*path, name):
            before = Mapping(before.at, {LISTED: entries[name]})
        if isinstance(before, Scalar) and not before.blank and isinstance(value, Mapping):
            before = _spelt_out(before, path)
        if isinstance(before, Mapping) and isinstance(value, Scalar):
            value = before if value.blank and not value.broken else _spelt_out(value, path)
        if isinstance(value, Mapping) and value is not before and name != REPLACED:
            value = _merge(before, value, layer, (*path, name))
        entries[name] = Entry(entry.key, value, layer + entry.layer)
    return Mapping(new.at, entries, old.broken or new.broken)


def _replacing(old: Entry | None, new: Entry) -> Node:
    if old is None:
        return new.value
    outcome = as_mapping(new.value, new.value.at, "do")
    return replace(outcome, entries=outcome.entries | {REPLACED: old})


def _is_rule(path: tuple[str, ...]) -> bool:
    """Whether these keys lead to a rule that an author can put in words."""
    match path:
        case ("turn",) | ("outcomes" | "tables" | "choices", _):
            return True
        case ("game", _, _) | ("choices", _, "options", _):
            return True
    return False


def _spelt_out(value: Scalar, path: tuple[str, ...]) -> Node:
    """`balls_for_walk: 3` is short for `{default: 3}`, and merges as that does."""
    short = _SHORTHANDS.get("/".join(path))
    return Mapping(value.at, {short: Entry(Scalar(value.at, short), value)}) if short else value


def _rereads(old: Mapping, new: Mapping) -> bool:
    """Whether a table's keys now mean something else, so that its older rows cannot stand."""

    def said(table: Mapping, key: str) -> list[str]:
        words = [fold(as_scalar(item).value) for item in table.items(key)]
        return [word for word in words if (key, word) != ("read", "total")]

    return any(key in new and said(new, key) != said(old, key) for key in ("read", "keys"))


def _name_lone_rules(entries: dict[str, Entry], called: str) -> None:
    """A game's nameless rule replaces that of the game it extends. An overlay's is added."""
    if "game" in entries and isinstance(game := entries["game"].value, Mapping):
        named = dict(game.entries)
        for name, (key, value, _) in game.entries.items():
            if name in STACKING and (isinstance(value, Scalar) or _is_worded(value)):
                named[name] = Entry(key, Mapping(key.at, {called: Entry(key, value)}))
        entries["game"] = entries["game"]._replace(value=replace(game, entries=named))


def _is_worded(rules: Node) -> bool:
    """Whether this is one rule and its sentence, and not rules with the names "do" and "print"."""
    if not isinstance(rules, Mapping) or {*rules.entries} - {"do", "when"} != {"print"}:
        return False
    words = as_scalar(rules.entries["print"].value).value.strip()
    return words.endswith((".", "!", "?")) or fold(words) == "no"


def _keep_identity(overlay: dict[str, Entry], title: str, game: Mapping) -> None:
    """An overlay adds to the game's name and notes, and leaves its description and source."""
    notes = [*game.items("notes")]
    if said := overlay.pop("description", None):
        description = as_scalar(said.value)
        notes.append(replace(description, value=f"{title}: {description.value}"))
    notes += Mapping(game.at, overlay).items("notes")
    overlay["notes"] = Entry(Scalar(game.at, "notes"), Sequence(game.at, notes))
    overlay.pop("source", None)
    at = overlay["name"].value.at if "name" in overlay else game.at
    joined = Scalar(at, f"{title_of(game)} + {title}"[: limits.NAME_LENGTH])
    overlay["name"] = Entry(Scalar(at, "name"), joined)


def title_of(document: Mapping) -> str:
    name = document.scalar("name")
    return (name and name.value) or PurePosixPath(document.at.source.name).stem


def _check_needs(overlay: Mapping, game: Mapping, mention: Span | None) -> None:
    if not game.entries:
        mend = 'Play it on a game, with "--with", or list it after one in "extends".'
        if not mention and "try_on" not in overlay.mapping("overlay"):
            mend += ' To validate it, add "try_on: GAME" under "overlay:", or use "--game".'
        at = mention or overlay.place("overlay")
        raise problem(at, "overlay-alone", f'"{title_of(overlay)}" is an overlay, not a game', mend)
    defined = {n.replace("_", "") for s in _NAMED_SECTIONS for n in game.mapping(s).entries}
    for name, key, why in overlay.mapping("overlay").mapping("needs"):
        if name.replace("_", "") not in defined:
            message = f'"{title_of(overlay)}" cannot apply to {title_of(game)}'
            message += f', which has no "{key.value}"'
            mend = as_scalar(why).text().strip() or "Play it on another game."
            raise problem(mention or key.at, "overlay-does-not-apply", message, mend)
