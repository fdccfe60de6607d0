"""Many agents and processes, as a Gymnasium vector environment."""

from contextlib import ExitStack
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from ebimiso_gym._game import Game, Observation, Report
from ebimiso_gym._process import Command, GameError


class GameVectorEnv(VectorEnv[Observation, Any, NDArray[Any]]):
    """Runs copies of a game side by side. Each agent of each copy is one environment.

    The step that ends an episode returns the first observation of the next, and has the
    last one in ``infos["final_obs"]``. Gymnasium calls that same-step autoreset.

    Args:
        command: The program and its arguments, such as ``["./game", "-gym"]``.
        processes: How many copies to run.
        timeout: How many seconds to wait for each message, or None to wait for ever.

    Raises:
        GameError: From any method, if a copy fails, ends or falls silent. All are stopped.
    """

    def __init__(self, command: Command, *, processes: int = 1, timeout: float | None = 60) -> None:
        self._games: list[Game] = []
        if processes < 1:
            raise ValueError(f"processes is {processes}; use 1 or more")
        with ExitStack() as on_error:
            on_error.callback(self.close)
            for _ in range(processes):
                self._games.append(Game(command, timeout))
            on_error.pop_all()
        first = self._games[0]
        self.metadata = {"autoreset_mode": AutoresetMode.SAME_STEP}
        self.num_envs = first.agents * processes
        self.single_observation_space = first.observation_space
        self.single_action_space = first.action_space
        self.observation_space = batch_space(first.observation_space, self.num_envs)
        self.action_space = batch_space(first.action_space, self.num_envs)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Starts a new game in each process: the first from seed, the next from seed + 1."""
        if options:
            raise ValueError(f"the options are {options!r}, but a game takes none")
        super().reset(seed=seed)
        first = int(self.np_random.integers(2**52)) if seed is None else seed
        for i, game in enumerate(self._games):
            game.reset(first + i)
        return np.stack([report.observation for report in self._reports()]), {}

    def step(
        self, actions: Any
    ) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        """Plays until every agent has its next decision to make."""
        if len(actions) != self.num_envs:
            raise ValueError(f"there are {len(actions)} actions; give {self.num_envs}")
        # All are checked before any is sent, so that a bad one leaves the games in step.
        shares = np.split(np.asarray(actions), len(self._games))
        rows = [game.encode(share) for game, share in zip(self._games, shares, strict=True)]
        for game, its_rows in zip(self._games, rows, strict=True):
            game.act(its_rows)

        reports = self._reports()
        infos: dict[str, Any] = {}
        for i, report in enumerate(reports):
            if report.final_observation is not None:
                final = {"final_obs": report.final_observation, "final_info": {}}
                infos = self._add_info(infos, final, i)
        return (
            np.stack([report.observation for report in reports]),
            np.array([report.reward for report in reports]),
            np.array([report.terminated for report in reports]),
            np.array([report.truncated for report in reports]),
            infos,
        )

    def close_extras(self, **kwargs: Any) -> None:
        """Ends the processes."""
        for game in self._games:
            game.close()

    def _reports(self) -> list[Report]:
        try:
            return [report for game in self._games for report in game.reports()]
        except GameError:
            self.close()
            raise
