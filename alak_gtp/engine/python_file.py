"""An engine in a plain Python file, named as `FILE.py` or `FILE.py:Class`."""

import os
import re
import sys
from types import ModuleType
from typing import NamedTuple

from alak_gtp.engine.interface import Engine
from alak_gtp.errors import InputError, unknown_name, users_traceback
from alak_gtp.system.text import read_bytes

MAX_FILE_BYTES = 64 * 2**20  # A learner may write its weights into the file.
_SUBCLASS = rb"\bclass\s+[^\s(:]+\s*\("


class EngineFile(NamedTuple):
    path: str
    class_name: str | None = None

    @classmethod
    def parse(cls, name: str) -> "EngineFile | None":
        """Reads `FILE.py` or `FILE.py:Class`. Returns None for any other name."""
        path, _, class_name = name.rpartition(":")
        if not (path.lower().endswith(".py") and class_name.isidentifier()):
            path, class_name = name, ""
        if not path.lower().endswith(".py"):
            return None
        return cls(os.path.expanduser(path), class_name or None)

    def __str__(self) -> str:
        return f"{self.path}:{self.class_name}" if self.class_name else self.path

    def load(self) -> type[Engine]:
        """Runs the file afresh, so that a notebook sees each edit."""
        module = self._run()
        engines = {
            name: value
            for name, value in vars(module).items()
            if isinstance(value, type) and issubclass(value, Engine) and value is not Engine
        }
        if self.class_name:
            if self.class_name not in engines:
                cause = unknown_name("subclass of Engine", self.class_name, list(engines))
                raise InputError(f"{self.path}: {cause}")
            return engines[self.class_name]
        own = dict.fromkeys(each for each in engines.values() if each.__module__ == module.__name__)
        found = [each for each in own if not each.__abstractmethods__] or list(own)
        if not found:
            raise InputError(
                f"{self.path} defines no subclass of alak_gtp.Engine. "
                f"If it speaks GTP itself, give it as a command: 'mine=python {self.path}'"
            )
        if len(found) > 1:
            choices = " or ".join(f"{self.path}:{each.__name__}" for each in found)
            raise InputError(f"{self.path} has several engines: write {choices}")
        return found[0]

    def _run(self) -> ModuleType:
        from alak_gtp.engine.neighbours import allow_imports

        path = os.path.abspath(self.path)
        source = read_bytes(path, MAX_FILE_BYTES)
        if b"\0" in source:
            raise InputError(f"{self.path} is not text that Python reads: save it as UTF-8")
        # Dataclasses and pickle need it in sys.modules, where a name such as `random` is taken.
        module = ModuleType(f"alak_engine_file_{path.encode(errors='replace').hex()}")
        module.__file__ = path
        sys.modules[module.__name__] = module
        allow_imports(module, path)
        try:
            code = compile(source, path, "exec", dont_inherit=True)
            # A file with no subclass is not run: it may be a GTP script, which would read stdin.
            if self.class_name or re.search(_SUBCLASS, source):
                exec(code, vars(module))
        except (Exception, SystemExit) as error:
            raise InputError(f"{self.path} failed to load:\n{users_traceback(error)}") from None
        return module
