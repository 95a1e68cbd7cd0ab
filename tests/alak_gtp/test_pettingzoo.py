import copy
import pickle
import random

import numpy as np
import pytest

pytest.importorskip("pettingzoo")

from pettingzoo.test import api_test, render_test, seed_test

from alak_gtp import PASS, RULE_SETS, WHITE, Game, InputError, Limits, Move
from alak_gtp.pettingzoo import PolicyEngine, env, observe


def after(actions, **settings):
    environment = env(**settings)
    environment.reset()
    for action in actions:
        environment.step(action)
    return environment


# It advises against a mask, which its own games have, and takes two dimensions for a picture.
@pytest.mark.filterwarnings("ignore:(Observation|The observation contains negative)")
@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("size", [1, 2, 11, 52])
def test_pettingzoo_accepts_it(size, rules):
    api_test(env(size, rules, komi=0.5), num_cycles=100)
    seed_test(lambda: env(size, rules), num_cycles=50)


def test_it_renders():
    render_test(env)
    assert "x . x ." in after([2, 3, 4], size=6, render_mode="ansi").render()
    image = after([0, 2], size=3, render_mode="rgb_array").render()
    assert (image.shape, image[10, 16, 0], image[10, 80, 0]) == ((32, 96, 3), 27, 250)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_masks_observations_and_rewards_follow_the_game(rules):
    chance, environment = random.Random(0), env(np.int64(7), rules, komi=-1)
    for _ in range(30):
        environment.reset()
        game, rewards = Game(7, rules, -1), {}
        for agent in environment.agent_iter():
            observation, rewards[agent], terminated, _, _ = environment.last()
            assert environment.observation_space(agent).contains(observation)
            actions = observation["action_mask"].nonzero()[0]
            moves = [PASS if action == 7 else Move(action) for action in actions]
            assert (moves, terminated) == (game.legal_moves(), game.is_over)
            action = None if terminated else chance.choice(actions)
            environment.step(action)
            if not terminated:
                game.play(moves[list(actions).index(action)])
        black = {"black": 1, None: 0, "white": -1}[game.winner]
        assert rewards == {"black_0": black, "white_0": -black}


def test_an_observation_has_stones_ko_turn_passes_lead_and_moves_left():
    environment = after([2, 3, 4], size=5, komi=0.5)
    white, black = (environment.observe(agent) for agent in ("white_0", "black_0"))
    assert white["observation"][:, :3].T.tolist() == [[0] * 5, [0, 0, 1, 0, 1], [0, 0, 0, 1, 0]]
    assert white["observation"][0, 3:].tolist() == pytest.approx([1, 0, 0, -0.5, 497 / 500])
    assert black["observation"][4, :7].tolist() == [1, 0, 0, 0, 1, 0, 0.5]
    assert not black["action_mask"].any()
    assert observe(Game.from_text("... white passes=1"), WHITE)["observation"][0, 5] == 1


def test_an_observation_is_the_callers_to_change():
    observe(Game())["action_mask"][:] = 0
    assert observe(Game())["action_mask"].all()


def test_a_forbidden_action_loses_and_nonsense_is_refused():
    environment = after([2, 2])
    assert environment.rewards == {"black_0": 0, "white_0": -1}
    assert all(environment.terminations.values())
    for action in (-1, 12, 1.0, None):
        with pytest.raises(InputError, match="from 0 to 11"):
            after([action])
    with pytest.raises(InputError, match="reset"):
        env().step(0)


def test_a_copy_plays_on_by_itself():
    environment = after([2])
    for twin in (copy.deepcopy(environment), pickle.loads(pickle.dumps(environment))):
        twin.step(5)
        assert (len(twin.game.moves), len(environment.game.moves)) == (2, 1)


def test_a_policy_is_an_engine():
    class Last(PolicyEngine):
        def act(self, observation):
            return observation["action_mask"].nonzero()[0][-1]

    assert Last().choose(Game(52), Limits()).move == PASS
    assert Last().choose(Game(52, "baljeu"), Limits()).move == Move(51)
