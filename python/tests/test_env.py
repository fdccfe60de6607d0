from contextlib import closing

import numpy as np
import pytest
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env

from ebimiso_gym import GameEnv, GameVectorEnv

BACK, FORTH = 0, 1


@pytest.mark.filterwarnings("error")
def test_check_env_passes_for_choices(corridor: str) -> None:
    with GameEnv([corridor]) as env:
        assert env.action_space == spaces.Discrete(2)
        check_env(env, skip_render_check=True)


@pytest.mark.filterwarnings("error")
def test_check_env_passes_for_the_example(example: str) -> None:
    with GameEnv([example, "-gym"]) as env:
        assert env.action_space == spaces.Box(-1, 1, (2,))
        check_env(env, skip_render_check=True)


def play(env: GameEnv, action: object, seed: int | None) -> tuple[list[float], float, bool, bool]:
    """Plays an episode, and gives its places, its return, and how it ended."""
    observation, _ = env.reset(seed=seed)
    places, total = [float(observation[0])], 0.0
    while True:
        observation, reward, terminated, truncated, _ = env.step(action)
        places.append(float(observation[0]))
        total += reward
        if terminated or truncated:
            return places, total, terminated, truncated


def test_the_goal_terminates_and_the_limit_truncates(corridor: str) -> None:
    with GameEnv([corridor]) as env:
        assert play(env, FORTH, 1)[1:] == (pytest.approx(5), True, False)
        places, total, terminated, truncated = play(env, BACK, None)
        assert (total, terminated, truncated) == (pytest.approx(-20), False, True)
        assert places == pytest.approx([places[0] - i for i in range(21)], abs=1e-5)


def test_a_seed_repeats_the_episodes_after_it_too(corridor: str) -> None:
    with GameEnv([corridor]) as env:
        runs = [[play(env, FORTH, seed), play(env, FORTH, None)] for seed in (7, 8, 7)]
    assert runs[0] == runs[2] != runs[1]
    assert runs[0][0] != runs[0][1]


def test_values_are_clamped_to_the_space(corridor: str) -> None:
    with GameEnv([corridor, "-strides"]) as env:
        assert env.action_space == spaces.Box(-1, 3, (1,))
        env.reset(seed=1)
        assert [env.step([x])[1] for x in (0.5, -9, 1e300)] == pytest.approx([0.5, -1, 3])


@pytest.mark.parametrize("action", [2, -1, 0.5, np.nan, [0, 1], None])
def test_a_bad_action_is_refused_and_the_game_goes_on(corridor: str, action: object) -> None:
    with GameEnv([corridor]) as env:
        env.reset(seed=1)
        with pytest.raises(ValueError, match=r"give 1 from Discrete\(2\)"):
            env.step(action)
        assert env.step(FORTH)[1] == pytest.approx(1)


def test_a_step_needs_an_episode(corridor: str) -> None:
    with GameEnv([corridor]) as env:
        with pytest.raises(ResetNeeded):
            env.step(FORTH)
        play(env, FORTH, 1)
        with pytest.raises(ResetNeeded):
            env.step(FORTH)


def test_many_agents_need_the_vector_environment(corridor: str) -> None:
    with pytest.raises(ValueError, match="has 3 agents; use GameVectorEnv"):
        GameEnv([corridor, "-agents=3"])


def test_each_agent_of_each_process_has_its_own_episodes(corridor: str) -> None:
    forth = np.array([True, False, False, False, True, True])
    with closing(GameVectorEnv([corridor, "-agents=3"], processes=2)) as envs:
        starts, _ = envs.reset(seed=1)
        assert starts in envs.observation_space
        assert len(np.unique(starts)) == 6
        for step in range(1, 21):
            observations, rewards, terminated, truncated, infos = envs.step(forth.astype(int))
            if step < 6:
                assert rewards == pytest.approx(np.where(forth, 1, -1))
            if step == 6:  # until is asked in the tick after the fifth move
                assert terminated.tolist() == infos["_final_obs"].tolist() == forth.tolist()
                assert (observations[forth] < 1).all()
            assert truncated.any() == (step == 20)
        assert (truncated | terminated).all()
        assert not terminated[~forth].any()
        assert infos["final_obs"][1] < -19


def test_processes_take_seeds_in_a_row(corridor: str) -> None:
    with closing(GameVectorEnv([corridor], processes=2)) as envs, GameEnv([corridor]) as env:
        starts, _ = envs.reset(seed=40)
        assert starts.tolist() == [env.reset(seed=seed)[0].tolist() for seed in (40, 41)]


def test_a_bad_action_for_one_process_steps_none(corridor: str) -> None:
    with closing(GameVectorEnv([corridor], processes=2)) as envs:
        starts, _ = envs.reset(seed=1)
        with pytest.raises(ValueError, match="Discrete"):
            envs.step([FORTH, 7])
        assert envs.step([FORTH, FORTH])[0] == pytest.approx(starts + 1)
