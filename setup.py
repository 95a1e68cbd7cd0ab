"""Compiles the kernels. Everything else about the package is in pyproject.toml."""

import os
import sysconfig
import tempfile
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError, ExecError, PlatformError
from setuptools.modified import newer

PACKAGES = [Path("alak_gtp"), Path("engines/alak_engines")]
# Cython's support code, compiled once. A copy in every kernel would be most of the build.
RUNTIME = "alak_gtp._cython_runtime"
GENERATED = Path("build/cython")
DIRECTIVES = {
    "language_level": 3,
    "boundscheck": False,
    "wraparound": False,
    "initializedcheck": False,
    "cdivision": True,
    "auto_pickle": False,
    "binding": False,
}
FLAGS = [
    "-O3",  # Vectorises loops.
    "-g0",
    "-ffp-contract=off",  # Unfused, floats match the interpreter's.
    "-fno-wrapv",  # Python's own flags let an index wrap, which keeps its loop scalar.
    "-fstrict-overflow",
]
INTRINSICS = Path("alak_gtp/native/intrinsics.pxd")
PROBE = """
int probe(unsigned long long bits, int *latch) {
    alak_spin(latch);
    alak_release(latch, 0);
    return alak_count(bits) + alak_lowest(bits) + alak_highest(bits) + alak_has_avx2();
}
"""
MAX_TRANSLATORS = 61  # On Windows, Python refuses a larger pool of processes.


class BuildKernels(build_ext):
    """Builds every kernel, or none where C cannot be compiled: they then run interpreted."""

    def build_extensions(self) -> None:
        flags = next(filter(self.builds_with, self.flags_to_try()), None)
        if flags is None:
            self.warn("no suitable C compiler or no Python headers: Alak will run interpreted")
            self.extensions = []
            return
        self.parallel = self.parallel or os.cpu_count()
        sources = self.translate_to_c()
        for extension in self.extensions:
            extension.sources = sources[extension.name]
            extension.extra_compile_args = flags
        super().build_extensions()

    def flags_to_try(self) -> list[list[str]]:
        """The fastest first. Only the compiler knows every target: ARCHFLAGS can add one."""
        if self.compiler.compiler_type != "unix":
            return [[]]
        if sysconfig.get_platform().endswith("x86_64"):
            return [[*FLAGS, "-mpopcnt"], FLAGS]
        return [FLAGS]

    def builds_with(self, flags: list[str]) -> bool:
        """Whether the kernels' intrinsics compile and link. MSVC compiles an unknown one."""
        intrinsics = INTRINSICS.read_text("utf-8").split('"""')[1]
        with tempfile.TemporaryDirectory() as folder:
            probe = Path(folder, "probe.c")
            probe.write_text(f"#include <Python.h>\n{intrinsics}{PROBE}")
            library = str(Path(folder, self.get_ext_filename("probe")))
            try:
                objects = self.compiler.compile([str(probe)], folder, extra_postargs=flags)
                self.compiler.link_shared_object(objects, library, export_symbols=["probe"])
            except (CCompilerError, ExecError, PlatformError, OSError):
                return False
        return True

    def translate_to_c(self) -> dict[str, list[str]]:
        """Each extension's C files, of which only the outdated are written again."""
        from Cython.Build import cythonize

        stamp = GENERATED / "stamp"  # Cython does not notice a change of directives.
        translated = cythonize(
            self.extensions,
            build_dir=str(GENERATED),
            include_path=[str(package.parent) for package in PACKAGES],
            compiler_directives=DIRECTIVES,
            shared_utility_qualified_name=RUNTIME,
            nthreads=min(self.parallel or 1, MAX_TRANSLATORS),
            force=self.force or newer("setup.py", stamp),
            quiet=True,
        )
        stamp.touch()
        return {extension.name: extension.sources for extension in translated}


def extensions() -> list[Extension]:
    if os.environ.get("ALAK_INTERPRETED") == "1":
        return []
    headers = [str(path) for package in PACKAGES for path in package.rglob("*.pxd")]
    kernels = [
        Extension(
            ".".join(path.relative_to(package.parent).with_suffix("").parts),
            [str(path)],
            depends=headers,
        )
        for package in PACKAGES
        for path in sorted(package.glob("*/kernels/[!_]*.py"))
    ]
    return [Extension(RUNTIME, []), *kernels]


if __name__ == "__main__":  # Cython's workers may import this file.
    setup(ext_modules=extensions(), cmdclass={"build_ext": BuildKernels})
