"""Reads the reply to `alak-last_search`. Any value that is malformed is left out."""

_LARGEST = 2**53  # Every reader of JSON can hold this.
_LARGEST_MARGIN = 1e9


def parse_last_search(text: str) -> tuple[dict[str, float], str]:
    """Returns any of `margin`, `depth` and `nodes`, and the moves that follow `pv`."""
    words = text.split()
    facts: dict[str, float] = {}
    for index, key in enumerate(words, start=1):
        try:
            if key == "pv":
                return facts, " ".join(words[index:])
            if key == "margin":
                if abs(margin := float(words[index])) <= _LARGEST_MARGIN:
                    facts[key] = margin
            elif key in ("depth", "nodes") and 0 <= (count := int(words[index])) <= _LARGEST:
                facts[key] = count
        except (ValueError, IndexError):
            continue
    return facts, ""
