"""The web application: the page's files, a socket for each tab, and who may use them."""

import mimetypes
import re
from collections.abc import Sequence

from starlette.applications import Starlette
from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import FileResponse, PlainTextResponse, Response
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocket, WebSocketClose

from alak_gtp.game.notation import COLUMNS
from alak_gtp.game.rules import DEFAULT_SIZE, RULE_SETS
from alak_gtp.study.lessons import LESSONS
from alak_gtp.study.review.judge import DEFAULT_JUDGE
from alak_gtp.web import PAGE
from alak_gtp.web.catalogue import Catalogue
from alak_gtp.web.games import moves_of
from alak_gtp.web.messages import Hello
from alak_gtp.web.sgf_transfer import MAX_FILE_BYTES
from alak_gtp.web.tab import Tab

MAX_TABS = 8
FIRST_OPPONENT = "level-2"

_TRY_LATER = 1013
_LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost)(:[0-9]{1,5})?")
_POLICY = "default-src 'self'; base-uri 'none'; form-action 'none'"


def make_app(catalogue: Catalogue, watch: Sequence[BaseRoute] = ()) -> Starlette:
    """Makes the application. `watch` are a tournament's routes, which start at /watch."""
    # Windows takes these from its registry, where they are often wrong.
    for kind, suffix in (("text/javascript", ".js"), ("text/css", ".css")):
        mimetypes.add_type(kind, suffix)
    hello, tabs = _hello(catalogue, bool(watch)), set[Tab]()

    async def index(_: Request) -> Response:
        return FileResponse(PAGE / "index.html", headers={"Content-Security-Policy": _POLICY})

    async def connect(socket: WebSocket) -> None:
        await socket.accept()
        if len(tabs) >= MAX_TABS:
            reason = f"The board is open in {MAX_TABS} tabs, which is the limit. Close one."
            await socket.close(_TRY_LATER, reason)
            return
        tabs.add(tab := Tab(socket, catalogue))
        try:
            await tab.serve(hello)
        finally:
            tabs.remove(tab)

    routes = [
        Route("/", index),
        WebSocketRoute("/socket", connect),
        Mount("/page", StaticFiles(directory=PAGE)),
        *watch,
    ]
    return Starlette(routes=routes, middleware=[Middleware(_OwnPagesOnly)])


class _OwnPagesOnly:
    """Refuses requests from other sites, which can reach loopback through the user's browser."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        host = headers.get("host", "")
        own = f"http://{host}"
        if not _LOOPBACK.fullmatch(host) or headers.get("origin", own) != own:
            refusal = PlainTextResponse("alak serve answers only its own pages.", 403)
            await (refusal if scope["type"] == "http" else WebSocketClose())(scope, receive, send)
            return

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(
                    {
                        "Cache-Control": "no-cache",  # Or old scripts would run after an upgrade.
                        "Cross-Origin-Resource-Policy": "same-origin",
                        "X-Content-Type-Options": "nosniff",
                        "X-Frame-Options": "DENY",
                    }
                )
            await send(message)

        await self._app(scope, receive, send_guarded)


def _hello(catalogue: Catalogue, can_watch: bool) -> Hello:
    return {
        "engines": [
            {
                "name": name,
                "group": each.group,
                "rating": each.rating,
                "isProgram": not each.spec.engine,
            }
            for name, each in catalogue.engines.items()
        ],
        "firstOpponent": FIRST_OPPONENT,
        "analyst": DEFAULT_JUDGE.name,
        "ruleSets": [*RULE_SETS],
        "size": DEFAULT_SIZE,
        "columns": [*COLUMNS],
        "lessons": [
            {
                "title": each.title,
                "task": each.task,
                "answer": each.answer,
                "showsScore": each.shows_score,
                "game": moves_of(each.scene()),
            }
            for each in LESSONS
        ],
        "maxFileBytes": MAX_FILE_BYTES,
        "canWatch": can_watch,
    }
