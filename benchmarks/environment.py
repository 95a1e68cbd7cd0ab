"""Steps a second in our PettingZoo environment, beside PettingZoo's own Connect Four.

    python -m benchmarks.environment

Both are driven by the same loop: observe, pick a random legal action, step.
"""

import random
from argparse import ArgumentParser
from time import process_time

from pettingzoo import AECEnv
from pettingzoo.classic.connect_four import connect_four

from alak_gtp.pettingzoo import env

ROUNDS = 10


def steps_a_second(environment: AECEnv, seconds: float) -> float:
    chance, steps, started = random.Random(0), 0, process_time()
    while process_time() - started < seconds:
        environment.reset()
        for _ in environment.agent_iter():
            observation, _, terminated, truncated, _ = environment.last()
            if terminated or truncated:
                environment.step(None)
            else:
                environment.step(chance.choice(observation["action_mask"].nonzero()[0]))
                steps += 1
    return steps / (process_time() - started)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=2.0, help="for each environment")
    seconds = parser.parse_args().seconds
    environments = {
        "Connect Four": connect_four.env(),
        "Connect Four, unwrapped": connect_four.raw_env(),
        **{f"alak, {size} points": env(size) for size in (11, 19, 52)},
        "baljeu, 11 points": env(11, "baljeu"),
    }
    speeds = dict.fromkeys(environments, 0.0)
    for _ in range(ROUNDS):  # By turns, so that a busy spell slows them all alike.
        for name, environment in environments.items():
            speeds[name] += steps_a_second(environment, seconds / ROUNDS) / ROUNDS
    for name, speed in speeds.items():
        print(f"{name:<24}{speed:>9,.0f} steps/s {speed / speeds['Connect Four']:>5.1f} times")


if __name__ == "__main__":
    main()
