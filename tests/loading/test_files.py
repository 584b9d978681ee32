"""Decoding a file, telling its kind, and writing it safely."""

import errno
import io
import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicerules import RulesError, resources
from dicerules.diagnostics import Problems, Source
from dicerules.loading import files
from dicerules.loading.kinds import Sort, sort_of
from dicerules.loading.writing import write_safely
from dicerules.loading.yaml import reader, shape
from dicerules.loading.yaml.reader import read_yaml
from helpers import ROOT, cli


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.text("ab 1,\né−×ñ“”½大🎲"), st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]))
def test_unicode_is_never_taken_for_anything_else(text, encoding):
    assert files.read("a.csv", io.BytesIO(text.encode(encoding))).text == text


@pytest.mark.parametrize(
    "text", ["é", "name\nJosé Peña", "1–2: “out”, ½ × 3", "charset: utf-8\nRenée"]
)
def test_windows_text_is_read(text):
    assert files.read("a.csv", io.BytesIO(text.encode("cp1252"))).text == text


@pytest.mark.parametrize("end", ["\r", "\n", "\r\n"])
@pytest.mark.parametrize("encoding", ["mac_roman", "cp1252", "utf-8"])
def test_a_roster_keeps_its_accents(encoding, end):
    rows = ["Name,Position", "José Peña,SS", "Renée Côté,C", "Ada Quill,P"]
    data = end.join(rows).encode(encoding)
    assert files.read("a.csv", io.BytesIO(data)).text.split("\n") == rows


@pytest.mark.parametrize(
    ("name", "text", "sort"),
    [
        ("a.yaml", "extends: marshall", Sort.GAME),
        ("a.yaml", "name: Owls\nlineup: [Al]", Sort.ROSTER),
        ("a.csv", "First name,Last name\nAl,Lee", Sort.ROSTER),
        ("a.csv", "date,price\n1,2", Sort.OTHER),
        ("a.yaml", "league: Ours\ngame: marshall\nteams: [a.csv]", Sort.LEAGUE),
        ("a", "SQLite format 3", Sort.BOOK),
        ("a.txt", '{"dicerules_saved_game": 2', Sort.SAVED_GAME),
    ],
)
def test_the_kind_of_a_file(name, text, sort):
    assert sort_of(Source(name, text)) is sort


def test_the_quick_check_of_shape_agrees_with_jsonschema():
    paths = [*resources.RULESETS.glob("*.yaml"), *ROOT.glob("tests/data/bad_files/*.yaml")]
    verdicts = set()
    for path in paths:
        with Problems().gathered():
            document = read_yaml(files.read_path(path), Problems())
            quick = shape._surely_fits(document, shape.schema())
            verdicts.add((quick, shape._validator(None).is_valid(shape._plain(document))))
    assert verdicts == {(True, True), (False, False)}


@pytest.mark.parametrize("unnamed_files", [True, False])
def test_a_full_disk_leaves_nothing_in_the_way_of_a_retry(monkeypatch, unnamed_files):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    if not unnamed_files:
        monkeypatch.delattr(os, "O_TMPFILE", raising=False)
    with monkeypatch.context() as disk:
        disk.setattr(os, "fsync", full)
        assert "No space left" in cli("new", "a.yaml").stderr
        assert [*Path().iterdir()] == []
    assert cli("new", "a.yaml").exit_code == 0
    assert sorted(path.name for path in Path().iterdir()) == ["a.yaml", "dicerules.schema.json"]


def test_a_file_that_appears_during_the_write_is_kept(monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: Path("a").write_text("theirs"))
    with pytest.raises(RulesError, match="file-exists"):
        write_safely("a", "ours")
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"a": "theirs"}


@pytest.mark.skipif(not hasattr(os, "O_TMPFILE"), reason="only Linux has files with no name")
def test_a_kill_during_the_write_leaves_the_old_file_and_no_other():
    Path("a").write_text("old")
    script = (
        "import os; from dicerules.loading.writing import write_safely\n"
        "os.fsync = lambda _: os.kill(os.getpid(), 9)\n"
        "write_safely('a', 'new', lambda found: True)"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == -9
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"a": "old"}


def test_a_bundled_file_is_read_as_a_copy_of_it_would_be():
    def places(name, text):
        events = reader._events(name, text)
        return [(e.start_mark.index, e.end_mark.index) for e in events if hasattr(e, "value")]

    text = "name: José 🎲\n" + (resources.RULESETS / "marshall.yaml").read_text("utf-8")
    assert places(files.BUNDLED + "a.yaml", text) == places("a.yaml", text)
