"""Whatever is spliced into a submission, it is read or refused in words, and stays in its folder.

Each reader here is a function of bytes and a folder, so a fuzzer can call it too.
"""

import zipfile

import pytest

from alak_gtp import InputError
from alak_gtp.engine.source import entries_of, source_name
from alak_gtp.engine.source.languages import with_java_names
from alak_gtp.engine.source.recipes import recipe_for
from tests.alak_gtp.engine.source.support import JAVA, C, files_of, written, zipped
from tests.test_parsers import check_splices, typed


def check_files(files):
    for name in files:
        assert not {"", ".", ".."} & set(name.split("/"))
    recipe = recipe_for(with_java_names(files))
    assert recipe.steps or recipe.command or recipe.engine
    assert all(step and step[0] for step in recipe.steps)
    assert "\0" not in "".join([*recipe.command, *(word for step in recipe.steps for word in step)])


def archive(data, folder):
    check_files(files_of(written(folder, {"ada.zip": data}) / "ada.zip"))


def class_export(data, folder):
    """Each line is a file's name."""
    names = filter(None, typed(data).replace("\0", "").splitlines())
    written(folder, {"class.zip": zipped(dict.fromkeys(names, C))})
    for text in entries_of(str(folder / "class.zip")):
        assert source_name(text)
        try:
            check_files(files_of(text))
        except InputError as error:
            assert "no submission of that name" not in str(error), text  # noqa: PT017


def engine_toml(data, folder):
    check_files(files_of(written(folder / "ada", {"engine.toml": data, "a.c": C, "a.py": ""})))


def java_file(data, folder):
    check_files(files_of(written(folder / "ben", {"src/edu/Bot (1).java": data})))


SAMPLES = {
    archive: zipped({"top/a.c": "int main() {}", "top/lib/b.h": ""}, zipfile.ZIP_STORED),
    class_export: b"Ada L_1_assignsubmission_file/a/b.c\nben_100_200_b-1.c\ncy.c",
    engine_toml: b'build = ["cc", "a.c"]\ncommand = "./a.out \'two words\'"',
    java_file: f"package edu; /* é */ {JAVA}".encode(),
}


@pytest.mark.parametrize("reader", SAMPLES, ids=lambda reader: reader.__name__)
def test_a_spliced_submission_is_read_or_refused_in_words(reader, tmp_path):
    check_splices(reader, SAMPLES[reader], tmp_path)
