"""One browser tab: its socket, its open questions and its engines. It keeps no game."""

import asyncio
import json
import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from threading import Event
from typing import Any

from pydantic import BaseModel, ValidationError
from starlette.websockets import WebSocket, WebSocketDisconnect

from alak_gtp.errors import InputError, RunError, unknown_name
from alak_gtp.text import printable
from alak_gtp.web.asks import ASKS, SEATS, Asker, PlainAsk
from alak_gtp.web.catalogue import Catalogue
from alak_gtp.web.games import Json
from alak_gtp.web.seat import Seat

_MAX_QUESTIONS = 32
_NOT_UNDERSTOOD = 1008


class _Question(BaseModel):
    id: int
    kind: str
    body: dict[str, Any] = {}


class Tab:
    def __init__(self, socket: WebSocket, catalogue: Catalogue) -> None:
        self._socket = socket
        self._catalogue = catalogue
        self._seats = {name: Seat() for name in SEATS}
        self._withdrawals: dict[int, Callable[[], None]] = {}
        self._outbox: asyncio.Queue[Json] = asyncio.Queue()
        self._loop = asyncio.get_running_loop()

    async def serve(self, hello: Json) -> None:
        """Until the tab closes. By then its engines have ended."""
        self._outbox.put_nowait({"hello": hello})
        sender = asyncio.create_task(self._send_all())
        try:
            while (message := await self._socket.receive())["type"] == "websocket.receive":
                self._take(_Question.model_validate_json(message.get("text") or ""))
        except ValidationError:
            await self._socket.close(_NOT_UNDERSTOOD, "That is not a question.")
        finally:
            sender.cancel()
            for withdraw in self._withdrawals.values():
                withdraw()
            closings = [asyncio.wrap_future(seat.close()) for seat in self._seats.values()]
            await asyncio.shield(asyncio.gather(*closings))

    def _take(self, question: _Question) -> None:
        if withdraw := self._withdrawals.pop(question.id, None):
            withdraw()
        if question.kind != "withdraw":
            try:
                self._start(question)
            except InputError as error:
                self._outbox.put_nowait({"id": question.id, **_outcome_of(error)})

    def _start(self, question: _Question) -> None:
        if question.kind not in ASKS:
            raise unknown_name("question", question.kind[:40], list(ASKS))
        if len(self._withdrawals) >= _MAX_QUESTIONS:
            raise InputError(f"a tab may have {_MAX_QUESTIONS} questions open at once")
        try:
            ask = ASKS[question.kind].model_validate(question.body)
        except ValidationError as error:
            first = error.errors()[0]
            raise InputError(f"{'.'.join(map(str, first['loc']))}: {first['msg']}") from None
        stopped = Event()

        def report(update: Json) -> None:
            if not stopped.is_set():
                message = {"id": question.id, "update": update}
                self._loop.call_soon_threadsafe(self._outbox.put_nowait, message)

        asker = Asker(report, stopped.is_set)
        if isinstance(ask, PlainAsk):
            work = self._loop.run_in_executor(None, ask.answer, asker)
            self._withdrawals[question.id] = stopped.set
        else:
            name, program = ask.seat(self._catalogue)
            seat = self._seats[name]
            job = partial(ask.answer, asker, program)
            work = asyncio.wrap_future(seat.run(program, job, stopped))
            self._withdrawals[question.id] = partial(seat.stop, stopped)
        work.add_done_callback(partial(self._finish, question.id, stopped))

    def _finish(self, number: int, stopped: Event, work: asyncio.Future[object]) -> None:
        error = work.exception()
        if not stopped.is_set():
            del self._withdrawals[number]
            outcome = _outcome_of(error) if error else {"answer": work.result()}
            self._outbox.put_nowait({"id": number, **outcome})

    async def _send_all(self) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):  # The tab has just closed.
            while True:
                await self._socket.send_text(json.dumps(await self._outbox.get()))


def _outcome_of(error: BaseException) -> Json:
    text = printable(str(error), keep="\n")
    if isinstance(error, InputError):
        return {"refusal": f"{text[:1].upper()}{text[1:].removesuffix('.')}."}
    if isinstance(error, RunError):
        return {"failure": text}
    logging.getLogger("alak").error("alak: a question failed", exc_info=error)
    return {"refusal": f"The server failed: {error!r}."}
