"""A game with one agent, as a Gymnasium environment."""

from typing import Any

import gymnasium
from gymnasium.error import ResetNeeded

from ebimiso_gym._game import Game, Observation
from ebimiso_gym._process import Command


class GameEnv(gymnasium.Env[Observation, Any]):
    """Runs a game that calls gym.Serve for one agent. A step is one decision of its policy.

    Args:
        command: The program and its arguments, such as ``["./game", "-gym"]``.
        timeout: How many seconds to wait for each message, or None to wait for ever.

    Raises:
        GameError: From any method, if the game fails, ends or falls silent.
    """

    def __init__(self, command: Command, *, timeout: float | None = 60) -> None:
        self._game = Game(command, timeout)
        if self._game.agents != 1:
            self._game.close()
            raise ValueError(f"the game has {self._game.agents} agents; use GameVectorEnv")
        self.observation_space = self._game.observation_space
        self.action_space = self._game.action_space
        # The game begins the next episode as soon as one ends. This is its first observation.
        self._next_start: Observation | None = None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Starts an episode. A seed goes to the game as it is. There are no options."""
        super().reset(seed=seed)
        start, self._next_start = self._next_start, None
        if seed is None and start is not None:
            return start, {}
        self._game.reset(int(self.np_random.integers(2**53)) if seed is None else seed)
        return self._game.reports()[0].observation, {}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Plays until the next decision, or the end of the episode."""
        if self._next_start is not None:
            raise ResetNeeded("the episode has ended; call reset() before step()")
        self._game.act(self._game.encode(action))
        (report,) = self._game.reports()
        observation = report.observation
        if report.final_observation is not None:
            observation, self._next_start = report.final_observation, observation
        return observation, report.reward, report.terminated, report.truncated, {}

    def close(self) -> None:
        """Ends the game's process."""
        self._game.close()
