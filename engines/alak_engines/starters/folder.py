"""What `alak new` writes: an engine from this folder, two configs, and what to type next."""

import json
import shlex
import sys
import textwrap
from importlib.resources import files
from typing import NamedTuple

from alak_gtp.errors import unknown_name

_SIZE = 19  # On 11 points the game is too near solved to tell engines apart.
_ALIASES = {"js": "javascript", "node": "javascript", "rs": "rust", "py": "python"}
_ALPHA_BETA = (
    "`search` looks at every move. Give it alpha-beta pruning, and it sees deeper in the same "
    "time: add the bounds `alpha` and `beta`, start `best` at `alpha`, search each move with "
    "`-beta, -best`, and stop as soon as `best >= beta`."
)


class Starter(NamedTuple):
    source: str
    function: str
    build: str
    keep: str  # Saves the engine as it is now, as the one to beat.
    command: str  # Empty for the plug-in.
    previous_command: str
    improvement: str = _ALPHA_BETA


STARTERS = {
    "c": Starter(
        source="engine.c",
        function="choose_move",
        build="cc -O2 -o engine engine.c",
        keep="cp engine previous",
        command="./engine",
        previous_command="./previous",
    ),
    "javascript": Starter(
        source="engine.mjs",
        function="chooseMove",
        build="node --check engine.mjs",
        keep="cp engine.mjs previous.mjs",
        command="node engine.mjs",
        previous_command="node previous.mjs",
    ),
    "rust": Starter(
        source="engine.rs",
        function="choose_move",
        build="rustc -O --edition 2021 engine.rs",
        keep="cp engine previous",
        command="./engine",
        previous_command="./previous",
    ),
    "java": Starter(
        source="Engine.java",
        function="chooseMove",
        build="javac -d classes Engine.java && jar cfe engine.jar Engine -C classes .",
        keep="cp engine.jar previous.jar",
        command="java -jar engine.jar",
        previous_command="java -jar previous.jar",
    ),
    "python": Starter(
        source="src/my_engine.py",
        function="choose",
        build=shlex.join([sys.executable, "-m", "pip", "install", "--editable", "."]),
        keep="cp src/my_engine.py src/my_previous_engine.py",
        command="",
        previous_command="",
        improvement=(
            "`value_of` ignores the opponent. After `game.play(move)`, try each of "
            "`game.legal_moves()`, and return the least margin that the mover is left with."
        ),
    ),
}


def language_named(text: str) -> str:
    name = text.strip().lower()
    name = _ALIASES.get(name, name)
    if name not in STARTERS:
        raise unknown_name("language", text, list(STARTERS))
    return name


def first_steps(language: str, alak: str) -> list[str]:
    starter = STARTERS[language]
    command = starter.command or f"{alak} gtp mine"
    return [
        starter.build,
        f"{alak} check --strict --size {_SIZE} -- {command}",
        f"{alak} tournament tournament.toml",
    ]


def folder_contents(language: str, alak: str) -> dict[str, str]:
    """Each file's text, by its path in the folder. `alak` is how the user runs us."""
    starter = STARTERS[language]
    examples = files("alak_engines.starters") / language
    contents = {starter.source: (examples / starter.source).read_text(encoding="utf-8")}
    if not starter.command:
        # The entry points are the file's last table.
        project = (examples / "pyproject.toml").read_text(encoding="utf-8")
        contents["pyproject.toml"] = project + 'previous = "my_previous_engine:MyEngine"\n'
        contents["src/my_previous_engine.py"] = contents[starter.source]
    mine = _engine_table("mine", starter.command)
    conditions = f"size = {_SIZE}\nmove_time = 0.02\n"
    contents["tournament.toml"] = (
        "# Your engine against three of Alak's: alak tournament tournament.toml\n"
        f"{conditions}games = 10\ngauntlet = true\n{mine}"
        + "".join(_engine_table(name) for name in ("random", "greedy", "alphabeta"))
    )
    contents["sprt.toml"] = (
        "# Your engine against its earlier self, until the result is clear: "
        "alak tournament sprt.toml\n"
        f"{conditions}sprt = {{ elo0 = 0, elo1 = 30 }}\n{mine}"
        + _engine_table("previous", starter.previous_command)
    )
    contents["README.md"] = _readme(language, alak)
    return contents


def _engine_table(name: str, command: str = "") -> str:
    return f'\n[[engine]]\nname = "{name}"\n' + (command and f"command = {json.dumps(command)}\n")


def _readme(language: str, alak: str) -> str:
    starter = STARTERS[language]
    build, check, tournament = first_steps(language, alak)
    rebuild = f"{build}\n" if starter.command else ""
    change = textwrap.fill(f"Then change `{starter.source}`. {starter.improvement}", 100)
    return f"""\
# My Alak engine

The engine is `{starter.source}`, and `{starter.function}` is the function to replace.
Run these commands in this folder.

## Build it, check it, and play

```sh
{build}
{check}
{tournament}
```

The results, with a `report.html`, go to a folder in `alak-results/`.

## Make it stronger

Keep today's version as the one to beat:

```sh
{starter.keep}
```

{change}

Match the two:

```sh
{rebuild}{alak} tournament sprt.toml
```

The match stops when it can tell. H1 means that the change is stronger: keep this version as above,
and try the next idea. H0 means that it gained less than the 30 Elo that `sprt.toml` asks for.
Ctrl-C loses nothing: the same command resumes. A changed engine starts a new match.
"""
