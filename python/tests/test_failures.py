"""Whatever a game does, the trainer gets an error that says so, and does not hang."""

import json
import sys

import pytest

from ebimiso_gym import GameEnv, GameError, GameVectorEnv

GREETING = {"protocol": 1, "agents": 1, "observations": 1, "choices": 2, "low": [], "high": []}
GREET = f"print({json.dumps(GREETING)!r}, flush=True); input(); "


def mock(script: str) -> list[str]:
    return [sys.executable, "-S", "-c", "import os, sys, time; " + script]


@pytest.mark.parametrize(
    ("script", "complaint"),
    [
        ("print('Loading level 1')", "printed 'Loading level 1' to standard output"),
        ("print(42)", "printed '42' to standard output"),
        ("os.write(1, bytes([255, 254, 10]))", "to standard output"),
        ("sys.exit('no such level')", "exit status 1\n.*\nno such level"),
        ("print('{\"protocol\": 2}')", "speaks protocol 2, not 1"),
        ("print('{\"protocol\": 1}')", "greeting that is not understood"),
        (GREET + "print('score: 3')", "printed 'score: 3'"),
        (GREET + "os._exit(9)", "exit status 9"),
        (GREET + "print('{\"agents\": []}')", "0 reports for 1 agents"),
        (GREET + "print('{\"agents\": [{}]}')", "report that is not understood"),
    ],
)
def test_a_broken_game(script: str, complaint: str) -> None:
    with pytest.raises(GameError, match=complaint):
        GameEnv(mock(script)).reset()


def test_a_silent_game_is_killed() -> None:
    with pytest.raises(GameError, match=r"sent nothing for 0\.1 s"):
        GameEnv(mock("time.sleep(600)"), timeout=0.1)


def test_a_missing_program() -> None:
    with pytest.raises(GameError, match="could not be started"):
        GameEnv(["./no-such-game"])


def test_a_command_must_be_a_list() -> None:
    with pytest.raises(TypeError, match="give a list"):
        GameEnv("./game -gym")


def test_prints_while_serving_go_to_standard_error(
    corridor: str, capsys: pytest.CaptureFixture[str]
) -> None:
    with GameEnv([corridor, "-chatty"]) as env:
        env.reset(seed=1)
        assert env.step(1)[1] == pytest.approx(1)
    assert "tick 2" in capsys.readouterr().err


def test_a_panic_reaches_the_trainer_and_stops_every_process(corridor: str) -> None:
    envs = GameVectorEnv([corridor, "-crash-at=2"], processes=2)
    envs.reset(seed=1)
    with pytest.raises(GameError, match="the game panicked: the roof fell in"):
        envs.step([1, 1])
    assert envs.closed
    with pytest.raises(GameError, match="has been stopped"):
        envs.reset()
