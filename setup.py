"""Compiles the kernels. Everything else about the package is in pyproject.toml."""

import os
import subprocess
import sys
import tempfile
from functools import cached_property
from importlib.util import find_spec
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
ZIG = "ziglang~=0.17.1"  # A whole C compiler in a wheel. Each minor version changes much.
COMPILER_ERRORS = (CCompilerError, ExecError, PlatformError, OSError)
LOAD = "import ctypes, sys; [ctypes.CDLL(path) for path in sys.argv[1:]]"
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
    """Builds every kernel, with the system's compiler or else zig. Failing both, it builds none."""

    def build_extensions(self) -> None:
        self.parallel = self.parallel or os.cpu_count()
        if not any(Path(folder, "Python.h").exists() for folder in self.include_dirs):
            self.give_up("Python's C headers are missing (on Debian, install python3-dev)")
        elif not (self.build_all() or self.build_all_with_zig()):
            self.give_up("neither a C compiler of this system nor zig could build the kernels")

    def give_up(self, reason: str) -> None:
        self.warn(f"{reason}, so Alak will run interpreted")
        self.remove_outputs()
        self.extensions = []

    def build_all(self) -> bool:
        """Returns whether the present compiler built every kernel."""
        flags = next(filter(self.builds_with, self.flags_to_try()), None)
        if flags is None:
            return False
        for extension in self.extensions:
            extension.sources = self.c_sources[extension.name]
            extension.extra_compile_args = flags
        try:
            super().build_extensions()
        except COMPILER_ERRORS as error:
            self.warn(str(error))
            self.remove_outputs()
            return False
        return True

    def build_all_with_zig(self) -> bool:
        """Returns whether zig could be had, and built kernels that this system can load."""
        self.warn(f"no C compiler of this system could build the kernels: trying {ZIG} from PyPI")
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            try:
                self.use_zig(python_with_zig(folder))
                if not self.build_all():
                    return False
                subprocess.run([sys.executable, "-c", LOAD, *self.outputs()], check=True)
            except (subprocess.CalledProcessError, OSError) as error:
                self.warn(str(error))
                return False
        return True

    def use_zig(self, python: str, target: str = "native") -> None:
        from distutils.ccompiler import new_compiler  # Setuptools supplies it, once imported.

        # Left alone, zig keeps its cache in the user's home and tunes for this one processor.
        os.environ.setdefault("ZIG_GLOBAL_CACHE_DIR", os.path.abspath("build/zig"))
        cc = [python, "-m", "ziglang", "cc", "-target", target, "-mcpu=baseline"]
        compiling, linking = [*cc, "-fPIC", "-DNDEBUG"], [*cc, "-shared", "-O3", "-s"]
        if self.plat_name in ("win-amd64", "win-arm64"):
            compiling.append("-DMS_WIN64")  # Python's header may define it for MSVC alone.
        if self.plat_name.startswith("macosx"):
            linking += ["-undefined", "dynamic_lookup"]  # Python's functions are found on loading.
        zig = new_compiler(compiler="unix", force=self.force)
        zig.set_executables(compiler_so=compiling, linker_so=linking, linker_exe=cc)
        zig.set_include_dirs(self.include_dirs)
        zig.set_library_dirs(list(filter(os.path.isdir, self.library_dirs)))
        zig.macros = self.compiler.macros
        self.compiler = zig

    def outputs(self) -> list[Path]:
        return [Path(self.get_ext_fullpath(each.name)).absolute() for each in self.extensions]

    def remove_outputs(self) -> None:
        """Removes what was built, which would else be installed or mixed with the next build."""
        for path in self.outputs():
            path.unlink(missing_ok=True)

    def flags_to_try(self) -> list[list[str]]:
        """Returns the fastest first. Only the compiler knows its targets: ARCHFLAGS can add one."""
        if self.compiler.compiler_type != "unix":
            return [[]]
        if self.plat_name.endswith(("x86_64", "amd64")):
            return [[*FLAGS, "-mpopcnt"], FLAGS]
        return [FLAGS]

    def builds_with(self, flags: list[str]) -> bool:
        """Returns whether the intrinsics compile and link. MSVC compiles even an unknown one."""
        intrinsics = INTRINSICS.read_text("utf-8").split('"""')[1]
        with tempfile.TemporaryDirectory() as folder:
            probe = Path(folder, "probe.c")
            probe.write_text(f"#include <Python.h>\n{intrinsics}{PROBE}")
            library = str(Path(folder, self.get_ext_filename("probe")))
            try:
                objects = self.compiler.compile([str(probe)], folder, extra_postargs=flags)
                self.compiler.link_shared_object(objects, library, export_symbols=["probe"])
            except COMPILER_ERRORS:
                return False
        return True

    @cached_property
    def c_sources(self) -> dict[str, list[str]]:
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


def python_with_zig(folder: str) -> str:
    """Returns a Python that has ziglang: this one, or else a new environment in `folder`.

    Zig is not a build requirement, since an installer that cannot get one of those gives up.
    """
    if find_spec("ziglang"):
        return sys.executable
    python = os.path.join(folder, "Scripts" if os.name == "nt" else "bin", "python")
    install = ["install", "--quiet", "--retries=1", "--only-binary=:all:", ZIG]
    subprocess.run([sys.executable, "-I", "-m", "venv", folder], check=True)
    subprocess.run([python, "-I", "-m", "pip", *install], check=True)
    return python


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
