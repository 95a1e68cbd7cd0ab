"""Naming engines from source in a config, one by one and by patterns."""

import os

import pytest

from alak_gtp import InputError
from alak_tournament.config.resolving import resolve
from tests.alak_tournament.submissions import hand_in


@pytest.fixture
def settings_for(tmp_path):
    """The config is not in the working folder, so its paths must start from its own."""

    def make(text, files=(), **keys):
        hand_in(tmp_path, dict(files) | {"class.toml": text})
        return resolve(str(tmp_path / "class.toml"), keys)

    return make


def sources(settings):
    return {each.name: each.source for each in settings.conditions.entrants}


def test_a_file_a_folder_and_a_zip_are_named_after_themselves_or_as_told(settings_for):
    files = {"ada.c": "", "b o/main.rs": "", "cy.zip": {}, "my own.java": "", "di.py": ""}
    text = 'engines = ["ada.c", "b o", "cy.zip", "Eve=my own.java", "di.py", "greedy"]'
    assert sources(settings_for(text, files)) == {
        "ada": "ada.c",
        "b o": "b o",
        "cy": "cy.zip",
        "Eve": "my own.java",
        "di": None,
        "greedy": None,
    }


def test_a_pattern_enters_code_and_names_what_it_leaves_out(settings_for):
    names = ["ada.c", "bo/x.js", "cy.py", "__MACOSX/._ada.c", "Thumbs.db", "ada.c~", "di.rar"]
    names += ["old/settings.json", "old/games.jsonl", "José Ñ_1234_assignsubmission_file_/a.c"]
    settings = settings_for('engines = ["entries/*"]', {f"entries/{each}": "" for each in names})
    assert sorted(settings.names) == ["José Ñ", "ada", "bo", "cy"]
    assert all(sources(settings).values())
    assert settings.warnings == (
        "entries/di.rar is left out, since it is not a source file, a folder or a zip.",
    )


def test_a_student_plays_their_last_upload_and_two_of_one_name_both_play(settings_for, tmp_path):
    names = [f"Li Na_{number}_assignsubmission_file_/a.c" for number in (101, 202)]
    hand_in(tmp_path / "entries", dict.fromkeys(["ada.c", "ada.rs", *names], ""))
    os.utime(tmp_path / "entries/ada.rs", (1, 1))
    settings = settings_for('engines = ["entries/*"]')
    assert settings.names == ["Li Na (101)", "Li Na (202)", "ada"]
    assert sources(settings)["ada"].endswith("ada.c")
    assert "ada.rs is left out" in settings.warnings[0]


def test_a_suffix_never_makes_a_name_too_long_for_a_record(settings_for):
    name = "n" * 200
    files = [f"{name}_{number}_assignsubmission_file_/a.c" for number in (101, 202)]
    text = f'engines = ["entries/*", "{name}.c", "{name}.c"]'
    settings = settings_for(text, {f"entries/{each}": "" for each in files} | {f"{name}.c": ""})
    assert [each[190:] for each in settings.names] == [
        *("nnnn (101)", "nnnn (202)", "nnnnnnnnnn", "nnnnnnnn-2")
    ]


def test_the_zip_of_a_whole_class_is_entered_without_unpacking_it(settings_for):
    members = {f"{name}_77{len(name)}_assignsubmission_file_/a.c": "" for name in ("Al", "Béa")}
    settings = settings_for('engines = ["class.zip/*"]', {"class.zip": members})
    assert settings.names == ["Al", "Béa"]
    assert settings_for('engines = ["class.zip/*/"]').names == settings.names
    for mistake in ("class.zip/A*", "class.zip", "c*.zip"):
        with pytest.raises(InputError, match=r"write .*class\.zip/\*"):
            settings_for(f'engines = ["{mistake}"]\nreferences = ["greedy"]')


@pytest.mark.parametrize("pattern", ["week [3]/*", "week [3]/*.py"])
def test_brackets_in_a_folder_s_name_are_not_a_pattern(settings_for, pattern):
    files = dict.fromkeys(["week [3]/ada.py", "week [3]/bo.py", "week 3/cy.py"], "")
    assert settings_for(f'engines = ["{pattern}"]', files).names == ["ada", "bo"]


def test_a_flag_picks_entries_by_name_and_none_can_take_a_reference_s(settings_for):
    files = {f"entries/{name}.c": "" for name in ("ada", "bo", "greedy")}
    text = 'engines = ["entries/*"]\nreferences = ["greedy"]'
    assert settings_for(text, files).names == ["ada", "bo", "greedy-2", "greedy"]
    assert sources(settings_for(text, engine=["bo"])) == {"bo": "./entries/bo.c", "greedy": None}


def test_limits_hold_for_all_unless_an_engine_has_its_own(settings_for):
    text = """confine = true
    max_memory = 512
    cores = 1
    engines = ["ada.py", { name = "own", command = "cat", confine = false, max_memory = 64 }]"""
    ada, own = settings_for(text, {"ada.py": ""}).conditions.entrants
    assert (ada.source, ada.confine, ada.max_memory, ada.cores) == ("ada.py", True, 512, 1)
    assert (own.confine, own.max_memory, own.cores) == (False, 64, 1)


def test_a_command_is_never_run_unconfined_in_silence(settings_for):
    with pytest.raises(InputError, match="mine is a command, which cannot be confined"):
        settings_for('confine = true\nkeep_going = true\nengines = ["mine=cat", "greedy"]')
