"""`alak serve` as a page meets it, but with no browser."""

import json
import signal
from base64 import b64encode
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import psutil
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from alak_gtp import Game
from alak_gtp.study.problems.making import symmetry_key
from alak_gtp.web.app import MAX_TABS
from tests.alak_tournament.running import lines_of, survivors
from tests.serving import MOODY, serving
from tests.support import run_alak, wait_until


@pytest.fixture
def tab(server):
    with opened(server) as socket:
        socket.recv()
        yield socket


def opened(server, **options):
    return connect(f"ws://127.0.0.1:{server.port}/socket", proxy=None, **options)


def game(moves="", start="......"):
    return {"start": start, "rules": "alak", "komi": 0, "moves": moves.split()}


def send(tab, kind, number=1, **body):
    tab.send(json.dumps({"id": number, "kind": kind, "body": body}))


def ask(tab, kind, **body):
    """The last message, with the updates that came before it."""
    send(tab, kind, **body)
    updates = []
    while "answer" not in (message := json.loads(tab.recv(120))) and "update" in message:
        updates.append(message["update"])
    return message | {"updates": updates}


def move_by(engine):
    return {"game": game(), "engine": engine, "colour": "black", "seconds": 0.1}


def get(server, path, **headers):
    with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
        connection.request("GET", path, headers=headers)
        return connection.getresponse().status


def test_only_its_own_host_and_origin_are_answered(server):
    own = f"localhost:{server.port}"
    assert get(server, "/", Host=own, Origin=f"http://{own}") == 200
    assert get(server, "/", Host="elsewhere.invalid") == 403
    assert get(server, "/", Host="localhost.elsewhere.invalid") == 403
    assert get(server, "/page/main.js", Origin="http://elsewhere.invalid") == 403
    assert get(server, "/page/../app.py") == 404
    for origin in ("http://elsewhere.invalid", "null", f"http://127.0.0.1:{server.port + 1}"):
        with pytest.raises(InvalidStatus, match="403"), opened(server, origin=origin):
            pass


def test_it_listens_on_loopback_alone(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    assert [each.laddr.ip for each in sockets if each.status == "LISTEN"] == ["127.0.0.1"]


@pytest.mark.parametrize("name", ["mine=touch ran", "ran.py", str(MOODY), "--log=ran", ""])
def test_a_page_cannot_name_a_command_or_a_file(server, tab, name):
    (server.folder / "ran.py").write_text("open('ran', 'w')")
    for kind in ("move", "analyse", "review", "hint"):
        assert "No engine is called" in ask(tab, kind, **move_by(name))["refusal"]
    assert not (server.folder / "ran").exists()


def test_rows_hold_captures_territory_and_the_sum_of_the_score(tab):
    rows = ask(tab, "rows", game=game("C1 B1 A1"), since=3)["answer"]["rows"]
    assert [(row["board"], row["taken"], row["territory"]) for row in rows] == [
        ("x.x...", [1], ".x.xxx")
    ]
    assert rows[0]["scores"]["black"] == {
        "total": "7",
        "sum": "2 stones + 4 territory + 1 prisoner",
    }


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"game": game("C1 C1"), "since": 0}, "occupied"),
        ({"game": game("C1 B1 A1 B1"), "since": 0}, "ko forbids"),
        ({"game": game(start="." * 53), "since": 0}, "1 to 52 points"),
        ({"game": game("pass " * 10_001), "since": 0}, "at most 10000"),
        ({"game": game() | {"komi": "many"}, "since": 0}, "komi"),
        ({}, "Game"),
    ],
)
def test_a_bad_question_is_refused_with_its_cause(tab, body, cause):
    assert cause in ask(tab, "rows", **body)["refusal"]
    assert "answer" in ask(tab, "rows", game=game(), since=0)


def test_a_review_finds_the_move_that_lost_the_classic_game(tab):
    review = ask(tab, "review", game=game("C1 B1 pass pass"), engine="perfect")
    first = review["updates"][0]
    assert (first["before"], first["after"], first["isExact"]) == (1, -7, True)
    assert first["mistake"]["best"] in ("B1", "E1")


def test_a_file_is_split_into_games_as_far_as_it_can_be_read(tab):
    data = b64encode(b"(;SZ[6:1]PB[Ada]RE[w+r];B[ca])(;SZ[9]GN[Go];B[cc])(;SZ[6").decode()
    reply = ask(tab, "open", data=data)
    games = [game for update in reply["updates"] for game in update["games"]]
    assert [game["title"] for game in games] == ["Ada v White, W+R", "Go"]
    assert "cut off" in reply["answer"]
    refusal = ask(tab, "read", sgf=games[1]["sgf"])["refusal"]
    assert refusal.startswith("B[cc]: this is a two-dimensional")


def test_a_new_problem_is_one_that_the_player_has_not_seen(tab):
    seen = []
    for _ in range(12):
        sgf = ask(tab, "makeProblem", difficulty=1, seen=seen)["answer"]
        problem = ask(tab, "readProblem", sgf=sgf)["answer"]
        seen.append(problem["game"]["start"])
    assert len({symmetry_key(Game.from_text(position)) for position in seen}) == len(seen)
    tried = problem["game"] | {"moves": problem["rightMoves"][:1]}
    assert ask(tab, "answer", game=tried, sgf=sgf)["answer"]["isRight"]


def test_a_line_that_stops_short_says_how_the_game_would_end(tab):
    sgf = "(;SZ[6:1]AB[ca]PL[W]EXACT[1];W[ba]TE[1]V[-7];B[aa])"
    verdict = ask(tab, "answer", game=game("B1", "..x... white"), sgf=sgf)["answer"]
    assert verdict["line"] == ["A1"]
    assert verdict["words"].endswith("With best play it ends in W+7.")


def test_a_crash_is_reported_and_the_next_question_restarts_the_engine(server, tab):
    server.set_mood("crash once")
    failure = ask(tab, "move", **move_by("moody"))["failure"]
    assert "status 3" in failure
    assert "out of cheese" in failure
    assert ask(tab, "move", **move_by("moody"))["answer"] == "A1"


def hang(server, tab):
    pids = server.folder / "pids"
    pids.unlink(missing_ok=True)
    server.set_mood("hang once")
    send(tab, "move", **move_by("moody"))
    wait_until(lambda: lines_of(pids) and not (server.folder / "mood").exists())
    return pids


def test_a_withdrawn_question_frees_a_hung_engines_seat(server, tab):
    hang(server, tab)
    send(tab, "withdraw")
    assert ask(tab, "move", **move_by("moody"))["answer"] == "A1"


def test_closing_a_tab_ends_its_search_and_its_hung_engine(server, tab):
    hang(server, tab)
    send(tab, "analyse", 2, game=game(start="." * 40), engine="alphabeta")
    assert "update" in json.loads(tab.recv(60))
    tab.close()
    wait_until(lambda: not server.engines(), 20)


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_stopping_the_server_leaves_no_engine(tmp_path, name):
    with serving(tmp_path, "--engine", MOODY) as server, opened(server) as tab:
        pids = hang(server, tab)
        server.process.send_signal(getattr(signal, name))
        server.process.wait(20)
        assert survivors(pids) == []


def test_a_tab_past_the_limit_is_told_so(server):
    wait_until(lambda: not server.engines())
    with ExitStack() as stack:
        for _ in range(MAX_TABS):
            assert "hello" in stack.enter_context(opened(server)).recv()
        with opened(server) as extra, pytest.raises(ConnectionClosed, match="which is the limit"):
            extra.recv()


def test_a_mistake_on_the_command_line_is_named(server, tmp_path):
    for words, cause in {
        ("--engine", "alpabeta"): "alphabeta",
        ("--engine", "person=./engine"): "is taken",
        ("--port", server.port): "cannot listen on port",
        ("--port", 70000): "0 to 65535",
        (tmp_path,): "not a tournament's folder",
    }.items():
        done = run_alak("serve", "--no-browser", *words)
        assert (done.returncode, done.stdout) == (2, "")
        assert cause in done.stderr
