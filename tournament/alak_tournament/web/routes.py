"""The Watch page, and the news that it asks for."""

from pathlib import Path

from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from alak_gtp.errors import InputError
from alak_tournament.storage.folder import Folder
from alak_tournament.web.following import Follower


def watch_routes(path: Path) -> list[Route]:
    follower = Follower(Folder.existing(path))

    def page(_: Request) -> Response:
        return HTMLResponse(follower.page())

    def news(request: Request) -> Response:
        version = request.query_params.get("version", "")
        try:
            return JSONResponse(follower.news(version, request.path_params["full_batches"]))
        except InputError as error:
            return JSONResponse({"fault": str(error)})

    return [Route("/watch", page), Route("/watch/news/{full_batches:int}", news)]
