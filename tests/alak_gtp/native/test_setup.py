"""setup.py, under imitations of other systems and their compilers."""

import runpy

import pytest
from setuptools import Distribution, Extension

from tests.support import ROOT

INTRIN_H = """
#define _BitScanForward64(index, x) (*(index) = __builtin_ctzll(x))
#define _BitScanReverse64(index, x) (*(index) = 63 - __builtin_clzll(x))
#define _InterlockedExchange(place, x) __atomic_exchange_n(place, x, __ATOMIC_SEQ_CST)
/* As with MSVC, one that the target lacks gets past the compiler. */
__attribute__((visibility("hidden"))) unsigned __popcnt64(), _CountOneBits64();
"""
KERNELS = ["first", "second"]
WORKS, FAILS = "", "exit 1"
FAILS_LATE = 'case "$*" in *second.c*) exit 1;; esac'
REFUSES_POPCNT = 'case "$*" in *-mpopcnt*) exit 1;; esac'  # As Apple's, for Intel and ARM at once.
MAKES_RUBBISH = 'case "$*" in *-shared*) set -- "$@" -Wl,--oformat=binary;; esac'


@pytest.fixture
def command(monkeypatch, tmp_path):
    monkeypatch.chdir(ROOT)
    build = runpy.run_path("setup.py")["BuildKernels"]
    monkeypatch.setitem(build.build_all.__globals__, "GENERATED", tmp_path)
    command = build(Distribution({"ext_modules": [Extension(name, []) for name in KERNELS]}))
    command.ensure_finalized()
    return command


@pytest.mark.parametrize(
    ("target", "offered", "builds"),
    [
        ("_M_X64", "__popcnt64", True),
        ("_M_ARM64", "_CountOneBits64", True),
        ("_M_ARM64", "__popcnt64", False),
        ("_M_IX86", "__popcnt", False),
    ],
)
def test_the_probe_needs_the_targets_own_intrinsics(command, tmp_path, target, offered, builds):
    (tmp_path / "intrin.h").write_text(f"{INTRIN_H}#define {offered} __builtin_popcountll\n")
    (tmp_path / "Python.h").touch()
    command.include_dirs = [str(tmp_path)]
    verdicts = []
    flags = ["-D_MSC_VER=1930", f"-D{target}"]
    command.build_extensions = lambda: verdicts.append(command.builds_with(flags))
    command.run()
    assert verdicts == [builds]


@pytest.fixture
def build_with(command, tmp_path, monkeypatch):
    """Builds two small kernels, and returns the names of the compilers that made the results.

    Each compiler is cc after some lines of shell. No script for zig means that it cannot be had.
    """

    def compiler(name, script):
        path = tmp_path / name
        path.write_text(f'#!/bin/sh\n{script}\nexec cc "$@" -DMADE_BY=\\"made-by-{name}\\"\n')
        path.chmod(0o755)
        return str(path)

    def python_with_zig(zig):
        if zig is None:
            raise FileNotFoundError("no pip")
        return compiler("zig", f"shift 6\n{zig}")  # What follows `-m ziglang cc` and the target.

    def build(system, zig):
        monkeypatch.setenv("CC", compiler("system", system))
        setup = command.build_all.__globals__
        monkeypatch.setitem(setup, "python_with_zig", lambda _: python_with_zig(zig))
        command.run()
        made = [path.read_bytes() for path in sorted((tmp_path / "lib").glob("*"))]
        assert len(made) == len(command.extensions)
        return ["zig" if b"made-by-zig" in library else "system" for library in made]

    monkeypatch.setenv("ZIG_GLOBAL_CACHE_DIR", str(tmp_path))
    (tmp_path / "Python.h").touch()
    command.include_dirs = [str(tmp_path)]
    command.build_lib, command.build_temp = str(tmp_path / "lib"), str(tmp_path / "temp")
    command.c_sources = {}
    for name in KERNELS:
        (tmp_path / f"{name}.c").write_text("const char *maker = MADE_BY;")
        command.c_sources[name] = [str(tmp_path / f"{name}.c")]
    return build


@pytest.mark.parametrize(
    ("system", "zig", "makers"),
    [
        (WORKS, WORKS, ["system"] * 2),
        (REFUSES_POPCNT, WORKS, ["system"] * 2),
        (FAILS, WORKS, ["zig"] * 2),
        (FAILS_LATE, WORKS, ["zig"] * 2),
        (FAILS_LATE, None, []),
        (FAILS, FAILS, []),
        (FAILS, FAILS_LATE, []),
        (FAILS, MAKES_RUBBISH, []),
    ],
)
def test_the_first_compiler_that_works_builds_every_kernel(build_with, system, zig, makers):
    assert build_with(system, zig) == makers


def test_cython_gets_no_more_processes_than_windows_allows(command, monkeypatch):
    asked = []
    monkeypatch.setattr("Cython.Build.cythonize", lambda *_, **keys: asked.append(keys) or [])
    command.parallel = 128
    assert command.c_sources == {}
    assert asked[0]["nthreads"] == 61
