"""Compiles the kernels. Everything else about the package is in pyproject.toml."""

import os
import platform
import tempfile
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError, ExecError, PlatformError

DIRECTIVES = {
    "language_level": 3,
    "boundscheck": False,
    "wraparound": False,
    "initializedcheck": False,
    "cdivision": True,
    "auto_pickle": False,
}


class BuildKernels(build_ext):
    """Builds every kernel, or none where C cannot be compiled: they then run interpreted."""

    def build_extensions(self) -> None:
        if not self.can_compile():
            self.warn("no C compiler or no Python headers: Alak will run interpreted")
            self.extensions = []
            return
        if self.compiler.compiler_type == "unix":
            flags = ["-O2", "-g0", "-ffp-contract=off"]  # Unfused, floats match the interpreter's.
            if platform.machine() == "x86_64":
                flags.append("-mpopcnt")
            for extension in self.extensions:
                extension.extra_compile_args = flags
        self.parallel = True
        super().build_extensions()

    def can_compile(self) -> bool:
        with tempfile.TemporaryDirectory() as folder:
            probe = Path(folder, "probe.c")
            probe.write_text("#include <Python.h>\nint probe;\n")
            try:
                self.compiler.compile([str(probe)], output_dir=folder)
            except (CCompilerError, ExecError, PlatformError, OSError):
                return False
        return True


def kernels() -> list[Extension]:
    if os.environ.get("ALAK_INTERPRETED") == "1":
        return []
    packages = [Path("alak_gtp"), Path("engines/alak_engines")]
    headers = [str(path) for package in packages for path in package.rglob("*.pxd")]
    extensions = [
        Extension(
            ".".join(path.relative_to(package.parent).with_suffix("").parts),
            [str(path)],
            depends=headers,
        )
        for package in packages
        for path in sorted(package.glob("*/kernels/[!_]*.py"))
    ]
    return cythonize(
        extensions,
        build_dir="build/cython",
        include_path=[".", "engines"],
        compiler_directives=DIRECTIVES,
    )


setup(ext_modules=kernels(), cmdclass={"build_ext": BuildKernels})
