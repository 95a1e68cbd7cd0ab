"""Runs the current folder's setup.py as if on another system, one that has no compiler.

python cross_setup.py TARGET PLATFORM build_ext [OPTION ...]
"""

import runpy
import sys
import tempfile

from setuptools import setup

real = runpy.run_path("setup.py")
target, platform, *arguments = sys.argv[1:]


class CrossCompile(real["BuildKernels"]):
    def build_extensions(self):
        self.plat_name, self.parallel = platform, 2
        with tempfile.TemporaryDirectory() as folder:
            self.use_zig(real["python_with_zig"](folder), target)
            self.compiler.set_libraries(self.libraries)
            assert self.build_all()


if __name__ == "__main__":
    commands = {"build_ext": CrossCompile}
    setup(ext_modules=real["extensions"](), cmdclass=commands, script_args=arguments)
