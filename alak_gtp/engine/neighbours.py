"""Lets an engine's file import the modules beside it, even if another engine has the same names."""

import builtins
import os
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any

_OUR_PACKAGES = {"alak_gtp", "alak_engines", "alak_tournament"}


def allow_imports(module: ModuleType, path: str) -> None:
    """Lets `module`, which is about to run the file at `path`, import the modules beside it.

    They keep their plain names, which pickle needs, unless another folder already uses one.
    """
    folder, own_name = os.path.split(path)
    prefixes = (sys.prefix + os.sep, sys.base_prefix + os.sep)
    libraries = [each for each in sys.path if each.startswith(prefixes)]
    if folder not in sys.path:
        sys.path.append(folder)  # Last, so that its neighbours hide no installed module.
    earlier = {os.path.abspath(each) for each in sys.path[: sys.path.index(folder)]}
    taken = {name for each in earlier - {folder, *libraries} for name in _modules_in(each)}
    names = _modules_in(folder) - _OUR_PACKAGES - sys.stdlib_module_names if taken else set()
    if taken & (names - {own_name[:-3]}):
        local = {name for name in names if not PathFinder.find_spec(name, libraries)}
        _PrivatePackage(module, folder, local).install()


def _modules_in(folder: str) -> set[str]:
    with suppress(OSError), os.scandir(folder) as entries:
        return {
            entry.name.removesuffix(".py")
            for entry in entries
            if entry.name.endswith(".py") or (entry.is_dir() and entry.name != "__pycache__")
        }
    return set()


class _PrivatePackage:
    """Redirects the engine's imports of `names` to submodules of its own, so that none clash."""

    def __init__(self, module: ModuleType, folder: str, names: set[str]) -> None:
        self._module, self._folder, self._names = module, folder, names
        self._prefix = f"{module.__name__}."
        self._builtins = vars(builtins) | {"__import__": self._import}

    def install(self) -> None:
        vars(self._module).update(__builtins__=self._builtins, __path__=[self._folder])
        for name in [name for name in sys.modules if name.startswith(self._prefix)]:
            del sys.modules[name]  # They belong to an earlier load of the file.
        sys.meta_path.insert(0, self)

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name.startswith(self._prefix) else None
        if spec and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _Loader(name, spec.loader.path, self._builtins)
        return spec

    def _import(
        self,
        name: str,
        globals: Mapping[str, object] | None = None,
        locals: Mapping[str, object] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        top = name.partition(".")[0]
        if level or top not in self._names:
            return builtins.__import__(name, globals, locals, fromlist, level)
        found = builtins.__import__(self._prefix + name, globals, locals, fromlist)
        return found if fromlist else sys.modules[self._prefix + top]


class _Loader(SourceFileLoader):
    def __init__(self, name: str, path: str, own_builtins: dict[str, Any]) -> None:
        super().__init__(name, path)
        self._builtins = own_builtins

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__builtins__"] = self._builtins
        super().exec_module(module)
