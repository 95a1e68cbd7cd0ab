"""Real installs, each in an environment of its own."""

import os
import subprocess
import sys


def run(*command, input="", cwd=None, **environment):
    """Run a command that must succeed. It may write bytecode, which `pip_install` leaves out."""
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": ""} | environment
    done = subprocess.run(
        command, input=input, capture_output=True, text=True, cwd=cwd, env=environment
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done


def new_environment(folder):
    """Returns the folder of its programs."""
    run(sys.executable, "-m", "venv", folder)
    return folder / "bin"


def pip_install(programs, *words, **environment):
    """Returns what pip printed."""
    done = run(programs / "pip", "install", "--no-compile", *words, **environment)
    return done.stdout + done.stderr


def conda_install(folder, *words):
    channel = ["--override-channels", "-c", "conda-forge"]
    run("micromamba", "create", "--quiet", "--yes", *channel, "-p", folder, *words)
