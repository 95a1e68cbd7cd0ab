"""One browser tab: its socket, its open requests and its engines. It keeps no game."""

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
from alak_gtp.gtp.controller.gtp_engine import GtpEngine
from alak_gtp.system.text import printable
from alak_gtp.web.catalogue import Catalogue, ListedEngine
from alak_gtp.web.engine_thread import EngineThread
from alak_gtp.web.messages import Hello
from alak_gtp.web.requests import REQUESTS, ROLES, Channel, EngineRequest, PlainRequest

_MAX_REQUESTS = 32
_NOT_UNDERSTOOD = 1008


class _Envelope(BaseModel):
    id: int
    kind: str
    body: dict[str, Any] = {}


class Tab:
    def __init__(self, socket: WebSocket, catalogue: Catalogue) -> None:
        self._socket = socket
        self._catalogue = catalogue
        self._threads = {name: EngineThread() for name in ROLES}
        self._cancellers: dict[int, Callable[[], None]] = {}
        self._outbox: asyncio.Queue[dict[str, object]] = asyncio.Queue()
        self._loop = asyncio.get_running_loop()

    async def serve(self, hello: Hello) -> None:
        """Answers requests until the tab closes, and then ends its engines."""
        self._outbox.put_nowait({"hello": hello})
        sender = asyncio.create_task(self._send_all())
        try:
            while (message := await self._socket.receive())["type"] == "websocket.receive":
                self._receive(_Envelope.model_validate_json(message.get("text") or ""))
        except ValidationError:
            await self._socket.close(_NOT_UNDERSTOOD, "That is not a request.")
        finally:
            sender.cancel()
            for cancel in self._cancellers.values():
                cancel()
            closings = [asyncio.wrap_future(thread.close()) for thread in self._threads.values()]
            await asyncio.shield(asyncio.gather(*closings))

    def _receive(self, envelope: _Envelope) -> None:
        if cancel := self._cancellers.pop(envelope.id, None):
            cancel()
        if envelope.kind != "withdraw":
            try:
                self._start(envelope)
            except InputError as error:
                self._outbox.put_nowait({"id": envelope.id, **_outcome_of(error)})

    def _start(self, envelope: _Envelope) -> None:
        if envelope.kind not in REQUESTS:
            raise unknown_name("request", envelope.kind[:40], list(REQUESTS))
        if len(self._cancellers) >= _MAX_REQUESTS:
            raise InputError(f"a tab may have {_MAX_REQUESTS} requests open at once")
        try:
            request = REQUESTS[envelope.kind].model_validate(envelope.body)
        except ValidationError as error:
            first = error.errors()[0]
            raise InputError(f"{'.'.join(map(str, first['loc']))}: {first['msg']}") from None
        stopped = Event()

        def report(update: object) -> None:
            if not stopped.is_set():
                message = {"id": envelope.id, "update": update}
                self._loop.call_soon_threadsafe(self._outbox.put_nowait, message)

        page = Channel(report, stopped.is_set, self._catalogue)
        if isinstance(request, PlainRequest):
            work = self._loop.run_in_executor(None, request.answer, page)
            self._cancellers[envelope.id] = stopped.set
        else:
            name, listed = request.role(self._catalogue)
            thread = self._threads[name]
            job = partial(_answer, request, page, listed)
            work = asyncio.wrap_future(thread.run(listed, job, stopped))
            self._cancellers[envelope.id] = partial(thread.stop, stopped)
        work.add_done_callback(partial(self._finish, envelope.id, stopped))

    def _finish(self, number: int, stopped: Event, work: asyncio.Future[object]) -> None:
        error = work.exception()
        if not stopped.is_set():
            del self._cancellers[number]
            outcome = _outcome_of(error) if error else {"answer": work.result()}
            self._outbox.put_nowait({"id": number, **outcome})

    async def _send_all(self) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):  # The tab has just closed.
            while True:
                await self._socket.send_text(json.dumps(await self._outbox.get()))


def _answer(
    request: EngineRequest, page: Channel[Any], listed: ListedEngine, engine: GtpEngine
) -> object:
    page.catalogue.check_rules(request.engine, request.game["rules"])
    return request.answer(page, listed, engine)


def _outcome_of(error: BaseException) -> dict[str, object]:
    text = printable(str(error), keep="\n")
    if isinstance(error, InputError):
        return {"refusal": f"{text[:1].upper()}{text[1:].removesuffix('.')}."}
    if isinstance(error, RunError):
        return {"failure": text}
    logging.getLogger("alak").error("alak: a request failed", exc_info=error)
    return {"refusal": f"The server failed: {error!r}."}
