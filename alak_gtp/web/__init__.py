"""The board in the browser. The page holds the game, and asks the server about it."""

from pathlib import Path

PAGE = Path(__file__).with_name("page")
USUAL_PORT = 8411  # A browser keeps separate storage for each port, so a fixed one keeps the games.
