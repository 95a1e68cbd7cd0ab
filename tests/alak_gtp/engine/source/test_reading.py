"""A submission reads the same however it was packed, and an unsafe one is refused by name."""

import stat
import zipfile
from unicodedata import normalize

import pytest

from alak_gtp import InputError
from alak_gtp.engine.source import contents, entries_of, owner_id, read_sources
from alak_gtp.engine.spec import EngineSpec
from tests.alak_gtp.engine.source.support import files_of, spec_of, written, zipped

PLAIN = {"main.c": "// é\nint main() {}\n".encode(), "data/weights.bin": b"1\r\n2"}
CODE = PLAIN["main.c"].decode()


def under(top, files=PLAIN):
    return {f"{top}{name}": data for name, data in files.items()}


PACKINGS = {
    "flat": PLAIN,
    "top folders": under("final (2)/Projet é/"),
    "macOS": {**under("a/"), "__MACOSX/a/._main.c": b"\0", "a/.DS_Store": b"\0"},
    "backslashes": {name.replace("/", "\\"): data for name, data in under("a/").items()},
    "a zip beside a report": {"a/code.zip": zipped(under("b/")), "a/report.pdf": b"%PDF"},
    "a zip beside notes": {"code.zip": zipped(PLAIN), "notes.txt": b"", "plots/elo.png": b""},
    "CRLF and a BOM": {**PLAIN, "main.c": CODE.replace("\n", "\r\n").encode("utf-8-sig")},
    "UTF-16": {**PLAIN, "main.c": CODE.encode("utf-16")},
    "old builds": {**PLAIN, "main.o": b"\0", "target/CACHEDIR.TAG": b"", "target/main": b"\0"},
    "a config": {**PLAIN, "t.toml": b'engines = ["."]', "alak-results/x/games.jsonl": b""},
}


@pytest.mark.parametrize("packing", PACKINGS)
def test_every_packing_gives_the_same_files(packing, tmp_path):
    written(tmp_path, {"ada.zip": zipped(PACKINGS[packing])})
    assert files_of(tmp_path / "ada.zip") == PLAIN
    if packing != "backslashes":
        assert files_of(written(tmp_path / "ada", PACKINGS[packing])) == PLAIN


@pytest.mark.parametrize(
    "files", [{"bot/__init__.py": b"", "bot/a.py": b""}, {"edu/uni/A.java": b"package edu.uni;"}]
)
def test_a_package_keeps_its_folders(files, tmp_path):
    assert files_of(written(tmp_path, under("final/src/", files))) == files


def test_a_loose_file_is_kept_as_data_unless_the_folder_beside_it_builds_itself(tmp_path):
    files = {**under("src/"), "weights.txt": b""}
    assert files_of(written(tmp_path, files)) == files
    assert files_of(written(tmp_path, {"src/Makefile": b""})) == {**PLAIN, "Makefile": b""}


def test_a_copy_reads_as_the_same_sources(tmp_path):
    sources = read_sources(spec_of(written(tmp_path / "a", under("top/"))))
    sources.copy_to(tmp_path / "b")
    assert read_sources(spec_of(tmp_path / "b")).digest == sources.digest


def link(name):
    info = zipfile.ZipInfo(name)
    info.external_attr = (stat.S_IFLNK | 0o777) << 16
    return info


def nested(depth):
    return zipped({"inner.zip": nested(depth - 1)} if depth else PLAIN)


@pytest.mark.parametrize(
    ("archive", "cause"),
    [
        (zipped({"../escaped.c": ""}), "../escaped.c leads outside"),
        (zipped({"a\\..\\..\\escaped.c": ""}), "leads outside"),
        (zipped({"/escaped.c": ""}), "leads outside"),
        (zipped({"C:/escaped.c": ""}), "leads outside"),
        (zipped({**PLAIN, link("peek"): "../ben/main.c"}), "link peek leads outside"),
        (zipped({"big": bytes(2**20 + 1)}), "larger than the limit of 1 MiB"),
        (zipped({"a": bytes(2**19 + 1), link("b"): "a"}), "larger than the limit"),
        (zipped({f"{n}.c": "" for n in range(21)}), "more files than the limit of 20"),
        (zipped({"a" * 300: ""}), "limit of 240 bytes"),
        (zipped({"a": "", "a/b": ""}), "a is both a file and a folder"),
        (zipped(PLAIN, zipfile.ZIP_BZIP2), "zip it with Deflate"),
        (zipped(PLAIN)[:-30], "not a zip, or it is damaged"),
        (zipped({"__MACOSX/x": ""}), "holds no files"),
        (nested(4), "more than 3 deep"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unsafe_archive_is_refused_by_name(archive, cause, tmp_path, monkeypatch):
    monkeypatch.setattr(contents, "MAX_BYTES", 2**20)
    monkeypatch.setattr(contents, "MAX_FILES", 20)
    with pytest.raises(InputError, match=f"ada.zip is refused: .*{cause}"):
        files_of(written(tmp_path, {"ada.zip": archive}) / "ada.zip")


def test_a_link_in_a_folder_is_copied_if_it_stays_inside_and_refused_if_not(tmp_path):
    folder = written(tmp_path, {**under("ada/"), "ben/main.c": "secret"}) / "ada"
    (folder / "more").symlink_to("data")
    assert files_of(folder) == {**PLAIN, "more/weights.bin": PLAIN["data/weights.bin"]}
    (folder / "peek").symlink_to(tmp_path / "ben")
    with pytest.raises(InputError, match="the link peek leads outside"):
        files_of(folder)


EXPORTS = {
    "Moodle": ("José Ito", "71", ["José Ito_71_assignsubmission_file/"] * 2),
    "flat Moodle": ("José Ito", "71", ["José Ito_71_assignsubmission_file_"] * 2),
    "Canvas": ("itojose", "7100", ["itojose_7100_901_", "itojose_LATE_7100_902_"]),
    "Blackboard": ("ji71", "ji71", ["Final Project_ji71_attempt_2026-03-02-10-00-00_"] * 2),
    "Brightspace": ("José Ito", "71", ["71-55 - José Ito - Mar 2, 2026 1000 AM - "] * 2),
}


@pytest.mark.parametrize("system", EXPORTS)
def test_a_class_is_split_by_student(system, tmp_path):
    name, student, (first, second) = EXPORTS[system]
    header = "rules-1.h" if system == "Canvas" else "rules.h"
    files = {f"{first}main.c": "a", f"{second}{header}": "b", "ben.c": "c", "index.html": ""}
    decomposed = {normalize("NFD", f"export/{each}"): data for each, data in files.items()}
    written(tmp_path, {"class.zip": zipped(decomposed)})
    found = {EngineSpec.parse(text).name: text for text in entries_of(f"{tmp_path}/class.zip")}
    assert {each: files_of(text) for each, text in found.items()} == {
        name: {"main.c": b"a", "rules.h": b"b"},
        "ben": {"ben.c": b"c"},
    }
    assert (owner_id(found[name]), owner_id(found["ben"])) == (student, "")


def test_one_unsafe_submission_leaves_the_others_in_the_class(tmp_path):
    files = {"ada/code.zip": zipped({"../x.c": ""}), **under("ben/")}
    ada, ben = entries_of(str(written(tmp_path, {"class.zip": zipped(files)}) / "class.zip"))
    assert files_of(ben) == PLAIN
    with pytest.raises(InputError, match=r"class\.zip/ada is refused"):
        files_of(ada)


@pytest.mark.parametrize(
    ("text", "name", "source"),
    [
        ("Ada L.c", "Ada L", "Ada L.c"),
        ("a=b.CPP", "a=b", "a=b.CPP"),
        ("mine=Ada L.c", "mine", "Ada L.c"),
        ("me@uni/", "me@uni", "me@uni/"),
        ("me@uni@v1.0", "me@uni@v1.0", "me@uni@v1.0"),
        ("greedy", "greedy", None),
        ("greedy/", "greedy", "greedy/"),
        ("mine=node bot.js", "mine", None),
    ],
)
def test_a_spec_names_sources_only_where_it_should(text, name, source, tmp_path):
    written(tmp_path, dict.fromkeys(["Ada L.c", "a=b.CPP", "me@uni/a", "greedy/a", "bot.js"], ""))
    spec = EngineSpec.parse(text, tmp_path)
    assert (spec.name, spec.source) == (name, source)


@pytest.mark.parametrize("name", ["Engine.TOML", "engine.toml.txt"])
def test_a_misnamed_engine_toml_is_read_unless_there_is_a_proper_one(name, tmp_path):
    misnamed = {f"ada/{name}": "\ufeffcommand = 'a'\r\n"}
    written(tmp_path, {"a.zip": zipped(misnamed)})
    assert files_of(tmp_path / "a.zip") == {"engine.toml": b"command = 'a'\n"}
    written(tmp_path, {"b.zip": zipped(misnamed | {"ada/engine.toml": "command = 'b'"})})
    assert files_of(tmp_path / "b.zip")["engine.toml"] == b"command = 'b'"
