"""What `alak new contest` writes: a config, and a page of rules that states its settings."""

from alak_engines.starters.folder import SIZE, STARTERS, rendered
from alak_gtp.engine.source.contents import MAX_BYTES, MAX_FILES
from alak_gtp.engine.source.steps import MAX_SECONDS
from alak_gtp.process.confinement import MAX_WRITTEN_BYTES

ADVICE = "Put each submission in entries/ first. RULES.md is a page to edit and hand to entrants."
_SETTINGS = {"size": SIZE, "games": 2, "move_time": 0.1, "max_memory": 512}


def contest_steps(alak: str) -> list[str]:
    return [f"{alak} tournament contest.toml", f"{alak} report class --publish pages"]


def contest_contents() -> dict[str, str]:
    """Returns each file's text, by its path in the folder."""
    rules = rendered(
        "RULES.md",
        languages=[f"`{name}`" for name in STARTERS],
        max_megabytes=MAX_BYTES // 2**20,
        max_files=f"{MAX_FILES:,}",
        build_seconds=f"{MAX_SECONDS:g}",
        written_megabytes=MAX_WRITTEN_BYTES // 2**20,
        **_SETTINGS,
    )
    return {
        "contest.toml": rendered("contest.toml", **_SETTINGS),
        "RULES.md": rules,
        "entries/.gitkeep": "",
        ".gitignore": "# The entrants' work, results and grades.\n"
        "/entries/*\n!/entries/.gitkeep\n/*.zip\n/class/\n/pages/\n",
    }
