"""Ends a game once both engines have reported a large lead for the same side for long enough."""

from alak_gtp.game.notation import BLACK, Colour, format_result
from alak_tournament.records import Search
from alak_tournament.settings import Adjudication


class Adjudicator:
    def __init__(self, rule: Adjudication) -> None:
        self._rule = rule
        self._leads: list[float] = []  # Black's, over the latest run of moves that agree.

    def result_after(self, mover: Colour, search: Search | None) -> str | None:
        """Returns None, or once they agree, the result: the smaller of their last two leads."""
        margin = search.get("margin", 0) if search else 0
        lead = margin if mover is BLACK else -margin
        if self._leads and lead * self._leads[-1] <= 0:
            self._leads.clear()
        if lead and abs(lead) >= self._rule.margin:
            self._leads.append(lead)
        else:
            self._leads.clear()
        if len(self._leads) < 2 * self._rule.moves:
            return None
        return format_result(min(self._leads[-2:], key=abs))
