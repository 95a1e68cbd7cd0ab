from collections import Counter
from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from alak_tournament.scheduling import schedule
from alak_tournament.scheduling.batcher import Batcher
from alak_tournament.scheduling.schedule import Fixture, GameIds, Schedule, extended
from alak_tournament.settings import Conditions, Entrant, Settings
from tests.alak_tournament.running import record


def field(names, games, gauntlet=False):
    entrants = tuple(Entrant(name) for name in names)
    return Settings(Conditions(entrants, 19, "alak", 0, 0), games, gauntlet=gauntlet)


def planned(settings, blocks=()):
    blocks = extended(blocks, settings.pairings, settings.games // 2)
    return Schedule(settings, blocks, opens_by_pair=False)


def ids_of(games):
    played = GameIds()
    for game in games:
        played.add(game)
    return played


def test_ids_and_openings_do_not_depend_on_the_length_or_on_what_was_played():
    short = planned(field("abcd", 4))
    everything = list(short.missing_fixtures(GameIds()))
    assert [fixture.id for fixture in everything] == list(range(24))
    for blocks in (), short.blocks:
        longer = planned(field("abcd", 10), blocks)
        assert list(longer.missing_fixtures(GameIds()))[:24] == everything
        assert len(longer.blocks) == 1
    assert list(short.missing_fixtures(ids_of([0, 1, 2, 9]))) == everything[3:9] + everything[10:]


fields = st.tuples(
    st.lists(st.sampled_from("abcde"), min_size=2, unique=True),
    st.sampled_from([2, 4, 6]),
    st.booleans(),
)


@given(st.lists(st.tuples(fields, st.integers(0, 40)), max_size=4), fields)
def test_however_a_field_changes_each_pairing_plays_each_opening_once_a_side(interrupted, last):
    blocks, games = [], {}
    for asked, stop in [*interrupted, (last, None)]:
        settings = field(*asked)
        plan = planned(settings, blocks)
        missing = list(plan.missing_fixtures(ids_of(games)))
        assert plan.count_missing(ids_of(games)) == len(missing)
        for game in missing[:stop]:
            games[game.id] = settings.names[game.black], settings.names[game.white], game.opening
        blocks = plan.blocks
    assert set(Counter(games.values()).values()) == {1}
    book = [game.opening for game in planned(field("ab", last[1])).missing_fixtures(GameIds())]
    for one, other in combinations(last[0], 2):
        if one == last[0][0] or not last[2]:
            for opening in book:
                assert {(one, other, opening), (other, one, opening)} <= set(games.values())


def test_an_opening_that_a_record_holds_is_not_generated_again(monkeypatch):
    first = planned(field("ab", 6))
    games = list(first.missing_fixtures(GameIds()))
    late = planned(field("abc", 6), first.blocks)
    for game in games:
        late.remember(record(game.id, moves=[*map(str, game.opening)], opening=len(game.opening)))
    monkeypatch.delattr(schedule, "generated_openings")
    openings = Counter(game.opening for game in late.missing_fixtures(ids_of(range(6))))
    assert openings == {game.opening: 4 for game in games}


def test_an_sprt_does_not_run_far_past_a_game_that_hangs():
    batcher = Batcher((Fixture(id, 0, 1, ()) for id in range(9999)), 9999, stays_in_order=True)
    (hung,) = batcher.next_batch(0.1, workers=4)
    played = 0
    while batch := batcher.next_batch(0.1, workers=4):
        batcher.record_timing(len(batch), 1e-6)
        for fixture in batch:
            batcher.record_end(fixture.id)
            played += 1
    assert played == 31
    batcher.record_end(hung.id)
    assert batcher.next_batch(0.1, workers=4)[0].id == 32
