"""Talks to the dispatcher with no process in between."""

from alak_gtp import Candidate, Choice, Engine, Game, Limits, load_engine
from alak_gtp.gtp.lines import InputLine
from alak_gtp.gtp.server.dispatcher import respond
from alak_gtp.gtp.server.session import Session


class Conversation:
    """Call it with commands separated by `;`. It returns the last reply, and the rest must pass."""

    def __init__(self, engine=None, size=6, rules="alak", komi=0, **options):
        engine = engine or load_engine("random", seed=1)
        self.session = Session("test", engine, Game(size, rules, komi), Limits(0.25), **options)
        self.streamed = ""
        self.explained = ""

    def __call__(self, script):
        reply = "="
        for line in script.split(";"):
            assert reply.startswith("="), reply
            self.streamed = ""
            rest = respond(self.session, self, InputLine(line))
            reply, blank_line, after = (self.streamed + rest).partition("\n\n")
            assert (blank_line, after) == ("\n\n", "")
        return reply.rstrip(" ")

    def state(self):
        game = self.session.game
        return game.rules, game.komi, game.board, game.history, self.session.time_control

    def interrupted(self):
        return False

    def has_more_input(self):
        return True

    def write(self, text):
        self.streamed += text

    def explain(self, text):
        self.explained += text


class Scripted(Engine):
    """Gives the candidates that it was made with, and notes the limits that it was given."""

    def __init__(self, *candidates: Candidate):
        super().__init__()
        self.candidates = candidates
        self.limits = []
        self.resets = 0

    def choose(self, game, limits):
        self.limits.append(limits)
        move = self.candidates[0].move if self.candidates else game.legal_moves()[0]
        return Choice(move, self.candidates)

    def reset(self):
        self.resets += 1
