"""The suite's results as plain text, or as JSON."""

import json
import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from alak_gtp.gtp.check.faults import Exchange, FaultError
from alak_gtp.gtp.check.suite import ADVISORY, Result, Status, passed
from alak_gtp.system.text import visible

_WIDTH = 96
_MOST_LINES = 12  # Of one reply, or of stderr.
_MOST_CHARACTERS = 200


def render(results: Sequence[Result]) -> str:
    lines = [f"{result.status:<5} {result.name:<19} {result.summary}" for result in results]
    for result in results:
        if result.fault:
            lines += ["", *_wrapped(f"{result.status} {result.name}: ", result.fault.problem, "  ")]
            lines += _details(result.fault)
    return "\n".join([*lines, "", _verdict(results)])


def as_json(results: Sequence[Result]) -> str:
    checks = [
        {"name": each.name, "status": each.status.lower(), "summary": each.summary}
        | (_fault_fields(each.fault) if each.fault else {})
        for each in results
    ]
    return json.dumps({"passed": passed(results), "checks": checks}, indent=2)


def _fault_fields(fault: FaultError) -> dict[str, Any]:
    fields = {key: value for key, value in vars(fault).items() if key != "blame"}
    return fields | {"transcript": [exchange._asdict() for exchange in fault.transcript]}


def _verdict(results: Sequence[Result]) -> str:
    counts = Counter(result.status for result in results)
    tally = (
        f"{counts[Status.OK]} ok, {counts[Status.FAIL]} failed, "
        f"{counts[Status.WARN]} warned, {counts[Status.SKIP]} skipped."
    )
    if results[-1].name != ADVISORY[-1].name:
        return f"Failed: {tally} Fix this, and the later checks can run."
    if counts[Status.FAIL]:
        return f"Failed under --strict: {tally} The engine can still play a tournament."
    return f"Passed: {tally} The engine can play a tournament."


def _details(fault: FaultError) -> Iterator[str]:
    if fault.transcript:
        yield ""
        for exchange in fault.transcript:
            yield from _exchange(exchange)
    if fault.board:
        yield from [
            "",
            "  The board before the last command:",
            textwrap.indent(fault.board, "    "),
        ]
    yield ""
    for label, text in (("Expected", fault.expected), ("Why", fault.why), ("Cause", fault.cause)):
        yield from _wrapped(f"  {label + ':':<10}", text, " " * 12)
    if fault.stderr:
        yield from ["", "  The end of its stderr:"]
        yield from (f"    {_shortened(line)}" for line in fault.stderr.splitlines()[-_MOST_LINES:])


def _exchange(exchange: Exchange) -> Iterator[str]:
    for line in exchange.sent.split("\n"):
        yield f"    > {_shortened(line)}".rstrip()
    lines = exchange.printed.rstrip("\n").split("\n") if exchange.printed else []
    for line in lines[:_MOST_LINES]:
        yield f"    < {_shortened(line)}".rstrip()
    if len(lines) > _MOST_LINES:
        yield f"    ({len(lines) - _MOST_LINES} more lines)"


def _wrapped(label: str, text: str, indent: str) -> list[str]:
    return textwrap.wrap(
        visible(text),
        _WIDTH,
        initial_indent=label,
        subsequent_indent=indent,
        break_long_words=False,
        break_on_hyphens=False,
    )


def _shortened(line: str) -> str:
    return visible(line[:_MOST_CHARACTERS]) + ("..." if len(line) > _MOST_CHARACTERS else "")
