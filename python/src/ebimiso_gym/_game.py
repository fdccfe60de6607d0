"""Speaks the protocol of package ai/learn/gym, which docs/training.md describes."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from numpy.typing import ArrayLike, NDArray

from ebimiso_gym._process import Command, GameProcess

Observation = NDArray[np.float32]

_PROTOCOL = 1


@dataclass(frozen=True)
class Report:
    """What has happened to one agent since its last action."""

    observation: Observation
    """If the episode has ended, this is the first of the next."""
    reward: float
    terminated: bool
    truncated: bool
    final_observation: Observation | None
    """The last of the episode, if that has ended."""


class Game:
    """One process of a game. Each call of reset or act is answered by one of reports."""

    def __init__(self, command: Command, timeout: float | None) -> None:
        self._process = GameProcess(command, timeout)
        self._unanswered = 0
        self._has_reset = False
        greeting = self._process.receive("protocol")
        if greeting["protocol"] != _PROTOCOL:
            self._process.fail(
                f"speaks protocol {greeting['protocol']!r}, not {_PROTOCOL}; "
                "use the Python module of the game's release of ebimiso"
            )
        try:
            self.agents = int(greeting["agents"])
            # Factors have no bounds, but the game sends only finite numbers.
            most = float(np.finfo(np.float32).max)
            self.observation_space = spaces.Box(-most, most, (greeting["observations"],))
            self.action_space = _action_space(greeting)
        except (KeyError, TypeError, ValueError) as error:
            self._process.fail(f"sent a greeting that is not understood: {error!r}")

    def reset(self, seed: int) -> None:
        """Starts a new game."""
        self._send({"reset": seed})
        self._has_reset = True

    def encode(self, actions: ArrayLike) -> NDArray[np.float64]:
        """Gives a row for each agent, or raises ValueError for actions that do not fit."""
        rows = np.asarray(actions, dtype=np.float64)
        space = self.action_space
        width = space.shape[0] if space.shape else 1
        fits = rows.size == self.agents * width and np.isfinite(rows).all()
        if fits and isinstance(space, spaces.Discrete):
            fits = np.isin(rows, range(int(space.n))).all()
        if not fits:
            raise ValueError(f"the actions are {actions!r}; give {self.agents} from {space}")
        if isinstance(space, spaces.Box):
            rows = rows.reshape(self.agents, width).clip(space.low, space.high)
        return rows.reshape(self.agents, width)

    def act(self, rows: NDArray[np.float64]) -> None:
        """Sends what encode gave."""
        if not self._has_reset:
            raise ResetNeeded("call reset() before step()")
        self._send({"actions": rows.tolist()})

    def reports(self) -> list[Report]:
        """Waits for the answer to the latest request."""
        message = self._process.receive("agents")
        self._unanswered -= 1
        while self._unanswered > 0:  # an earlier wait was interrupted, as by Ctrl-C
            message = self._process.receive("agents")
            self._unanswered -= 1
        try:
            reports = [self._report(agent) for agent in message["agents"]]
        except (KeyError, TypeError, ValueError) as error:
            self._process.fail(f"sent a report that is not understood: {error!r}")
        if len(reports) != self.agents:
            self._process.fail(f"sent {len(reports)} reports for {self.agents} agents")
        return reports

    def close(self) -> None:
        """Ends the process."""
        self._process.close()

    def _send(self, message: dict[str, Any]) -> None:
        self._process.send(message)
        self._unanswered += 1

    def _report(self, agent: dict[str, Any]) -> Report:
        terminated, truncated = bool(agent["terminated"]), bool(agent["truncated"])
        final = self._observation(agent["final_observation"]) if terminated or truncated else None
        observation = self._observation(agent["observation"])
        return Report(observation, float(agent["reward"]), terminated, truncated, final)

    def _observation(self, numbers: list[float]) -> Observation:
        return np.array(numbers, dtype=np.float32).reshape(self.observation_space.shape)


def _action_space(greeting: dict[str, Any]) -> spaces.Space[Any]:
    if greeting["choices"] > 0:
        return spaces.Discrete(greeting["choices"])
    low, high = np.array([greeting["low"], greeting["high"]], dtype=np.float32)
    return spaces.Box(low, high)
