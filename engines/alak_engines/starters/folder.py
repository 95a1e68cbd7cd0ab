"""What `alak new` writes: an engine from this folder, three configs, and what to type next."""

import os
from importlib.resources import files
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from alak_gtp.errors import unknown_name
from alak_gtp.system.shell import shell_line

CONTEST = "contest"
SIZE = 19  # On 11 points the game is too near solved to tell engines apart.
_COPY, _CC, _EXE = ("copy", "gcc", ".exe") if os.name == "nt" else ("cp", "cc", "")
_ALIASES = {"c++": "cpp", "js": "javascript", "node": "javascript", "rs": "rust", "py": "python"}
_ALPHA_BETA = (
    "`search` looks at every move. Give it alpha-beta pruning, and it sees deeper in the same "
    "time: add the bounds `alpha` and `beta`, start `best` at `alpha`, search each move with "
    "`-beta, -best`, and stop as soon as `best >= beta`."
)


class Starter(NamedTuple):
    source: str
    function: str  # The one for the user to replace.
    build: str
    kept: tuple[str, str]  # What is run, and its copy as the one to beat.
    command: str
    previous_command: str
    improvement: str = _ALPHA_BETA
    # What its build leaves, for git to ignore.
    products: tuple[str, ...] = ("/engine", "/previous", "*.exe", "*.pdb", "*.dSYM/")

    @property
    def is_python(self) -> bool:
        """Such an engine needs no build, and Alak runs it: its `command` is only its file."""
        return not self.build

    @property
    def keep(self) -> str:
        return shell_line([_COPY, *map(os.path.normpath, self.kept)])


STARTERS = {
    "c": Starter(
        source="engine.c",
        function="choose_move",
        build=f"{_CC} -O2 -g -o engine engine.c",
        kept=(f"engine{_EXE}", f"previous{_EXE}"),
        command="./engine",
        previous_command="./previous",
    ),
    "cpp": Starter(
        source="engine.cpp",
        function="choose_move",
        build="c++ -std=c++17 -O2 -g -o engine engine.cpp",
        kept=(f"engine{_EXE}", f"previous{_EXE}"),
        command="./engine",
        previous_command="./previous",
    ),
    "javascript": Starter(
        source="engine.mjs",
        function="chooseMove",
        build="node --check engine.mjs",
        kept=("engine.mjs", "previous.mjs"),
        command="node engine.mjs",
        previous_command="node previous.mjs",
        products=("/previous.mjs", "node_modules/"),
    ),
    "rust": Starter(
        source="engine.rs",
        function="choose_move",
        build="rustc -O --edition 2021 engine.rs",
        kept=(f"engine{_EXE}", f"previous{_EXE}"),
        command="./engine",
        previous_command="./previous",
    ),
    "java": Starter(
        source="Engine.java",
        function="chooseMove",
        build="javac -d classes Engine.java\njar cfe engine.jar Engine -C classes .",
        kept=("engine.jar", "previous.jar"),
        command="java -jar engine.jar",
        previous_command="java -jar previous.jar",
        products=("/classes/", "/engine.jar", "/previous.jar"),
    ),
    "python": Starter(
        source="src/my_engine.py",
        function="choose",
        build="",
        kept=("src/my_engine.py", "src/my_previous_engine.py"),
        command="src/my_engine.py",
        previous_command="src/my_previous_engine.py",
        improvement=(
            "`value_of` ignores the opponent. After `game.play(move)`, try each of "
            "`game.legal_moves()`, and return the least margin that the mover is left with."
        ),
        products=("__pycache__/", "*.egg-info/", "/build/"),
    ),
}


def starter_named(text: str) -> str:
    """Returns a language, or `CONTEST`."""
    name = text.strip().lower()
    name = _ALIASES.get(name, name)
    if name not in (known := [*STARTERS, CONTEST]):
        raise unknown_name("starter", text, known)
    return name


def first_steps(alak: str) -> list[str]:
    return [f"{alak} check --strict --size {SIZE} .", f"{alak} tournament tournament.toml"]


def folder_contents(language: str, alak: str) -> dict[str, str]:
    """Returns each file's text, by its path in the folder. `alak` is how the user runs us."""
    starter = STARTERS[language]
    examples = files("alak_engines.starters") / language
    contents = {starter.source: (examples / starter.source).read_text(encoding="utf-8")}
    if starter.is_python:
        # The entry points are the file's last table.
        project = (examples / "pyproject.toml").read_text(encoding="utf-8")
        contents["pyproject.toml"] = project + 'previous = "my_previous_engine:MyEngine"\n'
        contents["src/my_previous_engine.py"] = contents[starter.source]
    for name in ("tournament.toml", "sprt.toml", "tune.toml", "README.md"):
        contents[name] = rendered(
            name, starter=starter, alak=alak, size=SIZE, first_steps=first_steps(alak)
        )
    contents[".gitignore"] = "\n".join(["/alak-results/", "/check.json", *starter.products, ""])
    return contents


def rendered(name: str, **values: object) -> str:
    templates = Environment(
        loader=PackageLoader("alak_engines.starters"),
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    return templates.get_template(f"{name}.jinja").render(values)
