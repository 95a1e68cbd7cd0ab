"""Decides how to build and run some sources, from their `engine.toml` or else from their files."""

from alak_gtp.engine.source.contents import MAKEFILES, MANIFEST, Files
from alak_gtp.engine.source.entry_points import (
    entry_point,
    has_usual_name,
    language_of,
    narrow_down,
    only_candidate,
)
from alak_gtp.engine.source.languages import PROGRAM, inferred_recipe, java_main_class
from alak_gtp.engine.source.manifest import Recipe, read_manifest
from alak_gtp.engine.source.naming import suffix_of
from alak_gtp.errors import InputError


def recipe_for(files: Files) -> Recipe:
    given = read_manifest(files)
    if given.steps:
        return given
    if not files.keys().isdisjoint(MAKEFILES):
        # -B rebuilds everything: the files' dates are lost, and any binary is another machine's.
        return given._replace(steps=(("make", "-B"),))
    if "Cargo.toml" in files:
        return given._replace(steps=(("cargo", "build", "--release", "--offline"),))
    if not (given.command or given.engine):
        return inferred_recipe(files)
    if given.engine or not given.command[0].startswith("./") or given.command[0][2:] in files:
        return given
    # The command names a program that is not there, so that is what the compiler must make.
    steps = inferred_recipe(files).steps
    named = (tuple(given.command[0] if w == PROGRAM else w for w in step) for step in steps)
    return given._replace(steps=tuple(named))


def completed(recipe: Recipe, files: Files, programs: list[str], made: list[str]) -> Recipe:
    """Returns the recipe with what to run filled in.

    `made` are the files that the build wrote, and `programs` are the executables among them.
    """
    if recipe.command or recipe.engine:
        return recipe
    if found := programs or [name for name in made if suffix_of(name) == ".jar"]:
        depth = min(name.count("/") for name in found)
        found = narrow_down(
            found,
            lambda name: name.count("/") == depth,
            lambda name: "test" not in name.lower(),
            has_usual_name,
        )
        path = "./" + only_candidate(found, "its build made several programs")
        return recipe._replace(command=(path,) if programs else ("java", "-jar", path))
    main = entry_point(files)
    if language_of(main) in ("Python", "JavaScript"):
        return inferred_recipe(files)._replace(steps=recipe.steps)
    if language_of(main) == "Java":
        name = java_main_class(main, files)
        ending = f"/{name.replace('.', '/')}.class"
        for path in (f"./{each}" for each in made if f"/{each}".endswith(ending)):
            return recipe._replace(command=("java", "-cp", path.removesuffix(ending), name))
    raise InputError(
        f"its build made no program. Add an {MANIFEST} whose `command` runs the engine"
    )
