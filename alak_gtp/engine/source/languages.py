"""How each language is built and run, for a project that does not say."""

import os
import posixpath
import re
from collections.abc import Callable

from alak_gtp.engine.source.contents import Files
from alak_gtp.engine.source.entry_points import (
    code_of,
    entry_point,
    has_main,
    is_engine_class,
    language_of,
    stem_of,
)
from alak_gtp.engine.source.manifest import Recipe
from alak_gtp.engine.source.naming import suffix_of

OUTPUT = ".alak"  # For what a build makes. Hidden files are debris, so no source has this name.
PROGRAM = f"{OUTPUT}/engine{'.exe' * (os.name == 'nt')}"
_JAVA_NAME = rb"([\w$.\x80-\xff]+)"


def with_java_names(files: Files) -> Files:
    """Renames each Java file after its public class, as javac requires. Uploads get renamed."""
    renamed = dict(files)
    for name in files:
        if language_of(name) == "Java" and (public := _public_class(files[name])):
            proper = posixpath.join(posixpath.dirname(name), f"{public}.java")
            if proper not in renamed:
                renamed[proper] = renamed.pop(name)
    return renamed


def inferred_recipe(files: Files) -> Recipe:
    main = entry_point(files)
    return _BY_LANGUAGE[language_of(main)](main, files)


def _c_family(main: str, files: Files) -> Recipe:
    own = [name for name in sorted(files) if language_of(name) in ("C", "C++")]
    includes = (re.findall(rb'#\s*include\s*"([^"\n]+)"', files[name]) for name in own)
    included = {os.fsdecode(posixpath.basename(each)) for found in includes for each in found}
    modules = [name for name in own if posixpath.basename(name) not in included]
    units = [main, *(name for name in modules if name != main and not has_main(name, files))]
    headers = {posixpath.dirname(name) for name in files if suffix_of(name) in (".h", ".hpp")}
    flags = ["-O2", "-pthread", *(f"-idirafter./{folder}" for folder in sorted(headers))]
    if all(language_of(name) == "C" for name in units):
        words = ["gcc" if os.name == "nt" else "cc", *flags, *(f"./{name}" for name in units)]
    else:
        words = ["c++", "-std=gnu++20", *flags]
        for name in units:
            words += ["-xc", f"./{name}", "-xnone"] if language_of(name) == "C" else [f"./{name}"]
    return Recipe(((*words, "-o", PROGRAM, "-lm"),), (f"./{PROGRAM}",))


def _rust(main: str, files: Files) -> Recipe:
    step = ("rustc", "-O", "--edition=2021", "--crate-name=engine", f"./{main}", "-o", PROGRAM)
    return Recipe((step,), (f"./{PROGRAM}",))


def _java(main: str, files: Files) -> Recipe:
    name, classes = java_main_class(main, files), f"{OUTPUT}/classes"
    root = posixpath.normpath(posixpath.join(main, *[".."] * (name.count(".") + 1)))
    jars = sorted(each for each in files if suffix_of(each) == ".jar")
    # The sources' own folder is on the path so that `getResource` finds data beside the code.
    path = os.pathsep.join([classes, "." if root.startswith("..") else root, *jars])
    own = [each for each in sorted(files) if language_of(each) == "Java"]
    units = (f"./{each}" for each in own if each == main or b"org.junit" not in files[each])
    step = ("javac", "-encoding", "UTF-8", "-cp", path, "-d", classes, *units)
    return Recipe((step,), ("java", "-cp", path, name))


def java_main_class(main: str, files: Files) -> str:
    """Returns the full name of the outermost class that holds the file's `main` method."""
    code = code_of(files[main])
    package = re.search(rb"\bpackage\s+%s\s*;" % _JAVA_NAME, code)
    name, depth = stem_of(main), 0
    for token in re.finditer(
        rb"[{}]|\b(?:class|enum|record)\s+%s|void\s+main\b" % _JAVA_NAME, code
    ):
        depth += (token[0] == b"{") - (token[0] == b"}")
        if token[1] and depth == 0:
            name = token[1].decode(errors="replace")
        elif token[0].startswith(b"void"):
            break
    return f"{package[1].decode(errors='replace')}.{name}" if package else name


def _public_class(source: bytes) -> str | None:
    code = code_of(source).decode(errors="replace")
    found = re.search(
        r"\bpublic\s+(?:\w+\s+){0,3}?(?:class|enum|record|interface)\s+([\w$]+)", code
    )
    is_outermost = found and code.count("{", 0, found.start()) == code.count("}", 0, found.start())
    return found[1] if found and is_outermost else None


def _javascript(main: str, files: Files) -> Recipe:
    return Recipe((("node", "--check", f"./{main}"),), ("node", f"./{main}"))


def _python(main: str, files: Files) -> Recipe:
    steps = (("python", "-P", "-m", "py_compile", f"./{main}"),)
    if is_engine_class(main, files):
        return Recipe(steps, engine=f"./{main}")
    if posixpath.join(posixpath.dirname(main), "__init__.py") in files and "/" in main:
        return Recipe(steps, ("python", "-m", main[:-3].replace("/", ".")))
    return Recipe(steps, ("python", f"./{main}"))


_BY_LANGUAGE: dict[str | None, Callable[[str, Files], Recipe]] = {
    "C": _c_family,
    "C++": _c_family,
    "Rust": _rust,
    "Java": _java,
    "JavaScript": _javascript,
    "Python": _python,
}
