from alak_gtp.sgf.reader import from_sgf
from tests.support import run_alak


def test_the_starter_has_the_size_rules_and_komi():
    done = run_alak("sgf", "--size", 13, "--rules", "alak-3pass", "--komi", 1.5)
    assert "SZ[13:1]RU[alak-3pass]KM[1.5]" in done.stdout


def test_a_file_is_written_once_and_never_replaced(tmp_path):
    path = tmp_path / "línea.sgf"
    assert run_alak("sgf", path, "--size", 7).returncode == 0
    again = run_alak("sgf", path)
    assert (again.returncode, "exists" in again.stderr) == (2, True)
    assert from_sgf(path.read_bytes()).size == 7
    assert list(tmp_path.iterdir()) == [path]
