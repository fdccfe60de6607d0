"""Training with Stable-Baselines3, and the export of its models for the policy node."""

import copy
import os
import warnings
from typing import Any, NoReturn

import numpy as np
import torch
from gymnasium import spaces
from numpy.typing import NDArray
from stable_baselines3.common.base_class import BaseAlgorithm
from stable_baselines3.common.policies import ActorCriticPolicy
from stable_baselines3.common.vec_env import VecEnv, VecNormalize
from stable_baselines3.common.vec_env.base_vec_env import VecEnvIndices, VecEnvStepReturn
from stable_baselines3.dqn.policies import DQNPolicy
from stable_baselines3.sac.policies import SACPolicy
from stable_baselines3.td3.policies import TD3Policy

from ebimiso_gym._game import Observation
from ebimiso_gym._process import Command
from ebimiso_gym._vector import GameVectorEnv

__all__ = ["GameVecEnv", "export_onnx"]


class GameVecEnv(VecEnv):
    """A GameVectorEnv, with the same arguments, in the form that Stable-Baselines3 takes."""

    def __init__(self, command: Command, *, processes: int = 1, timeout: float | None = 60) -> None:
        self._env = env = GameVectorEnv(command, processes=processes, timeout=timeout)
        self._actions: NDArray[Any] = np.empty(0)
        super().__init__(env.num_envs, env.single_observation_space, env.single_action_space)

    def reset(self) -> Observation:
        """Starts new games, from the seed if one has been set since the last reset."""
        observations, _ = self._env.reset(seed=self._seeds[0])
        self._reset_seeds()
        return observations

    def step_async(self, actions: NDArray[Any]) -> None:
        """Keeps the actions for step_wait."""
        self._actions = actions

    def step_wait(self) -> VecEnvStepReturn:
        """Steps, and marks a truncated episode so that its last value is still estimated."""
        observations, rewards, terminated, truncated, extras = self._env.step(self._actions)
        infos: list[dict[str, Any]] = [{"TimeLimit.truncated": bool(cut)} for cut in truncated]
        dones = terminated | truncated
        for i in np.flatnonzero(dones):
            infos[i]["terminal_observation"] = extras["final_obs"][i]
        return observations, rewards.astype(np.float32), dones, infos

    def close(self) -> None:
        """Ends the processes."""
        self._env.close()

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        """Reads an attribute of the one GameVectorEnv that all the agents share."""
        return [getattr(self._env, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> NoReturn:
        """Is not supported."""
        raise NotImplementedError("the agents live in the game, and have no Python attributes")

    def env_method(self, method_name: str, *args: Any, **kwargs: Any) -> NoReturn:
        """Is not supported."""
        raise NotImplementedError("the agents live in the game, and have no Python methods")

    def env_is_wrapped(self, wrapper_class: type, indices: VecEnvIndices = None) -> list[bool]:
        """Is false for every agent."""
        return [False for _ in self._get_indices(indices)]


def export_onnx(
    model: BaseAlgorithm, path: str | os.PathLike[str], *, normalize: VecNormalize | None = None
) -> None:
    """Writes the part of a model that acts as one ONNX file, for the policy node.

    The file gives a score for each choice, or else the values of the deterministic action,
    within the bounds of the action space.

    Args:
        model: PPO, A2C, DQN, SAC, TD3 or DDPG, with an MlpPolicy.
        path: The file to write.
        normalize: The VecNormalize whose scaling of observations goes into the file.
            It defaults to that of the model's environment, if there is one.
    """
    actor = _Actor(model, normalize or model.get_vec_normalize_env()).eval()
    example = torch.zeros(1, *model.observation_space.shape or ())
    with warnings.catch_warnings():
        # The tracing exporter is deprecated, but needs no further package and writes one file.
        warnings.simplefilter("ignore", DeprecationWarning)
        torch.onnx.export(
            actor,
            (example,),
            os.fspath(path),
            input_names=["observation"],
            output_names=["action"],
            dynamic_axes={"observation": {0: "agents"}, "action": {0: "agents"}},
            opset_version=17,
            dynamo=False,
        )


class _Actor(torch.nn.Module):
    """A model's way from an observation to an action, without its critic or its noise."""

    def __init__(self, model: BaseAlgorithm, normalize: VecNormalize | None) -> None:
        super().__init__()
        self.layers = copy.deepcopy(torch.nn.Sequential(*_layers_of(model))).cpu()
        self.squashed = model.policy.squash_output
        self.scaling: tuple[torch.Tensor, torch.Tensor, float] | None = None
        if normalize is not None and normalize.norm_obs:
            moments: Any = normalize.obs_rms
            deviation = np.sqrt(moments.var + normalize.epsilon)
            self.scaling = _tensor(moments.mean), _tensor(deviation), normalize.clip_obs
        self.bounds: tuple[torch.Tensor, torch.Tensor] | None = None
        if isinstance(space := model.action_space, spaces.Box):
            self.bounds = (
                _tensor((space.high + space.low) / 2),
                _tensor((space.high - space.low) / 2),
            )

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        if self.scaling is not None:
            mean, deviation, limit = self.scaling
            x = ((x - mean) / deviation).clamp(-limit, limit)
        x = self.layers(x)
        if self.bounds is None:
            return x
        middle, reach = self.bounds
        share = x if self.squashed else ((x - middle) / reach).clamp(-1, 1)
        return share * reach + middle


def _layers_of(model: BaseAlgorithm) -> list[torch.nn.Module]:
    policy = model.policy
    if isinstance(policy, ActorCriticPolicy):
        squash = [torch.nn.Tanh()] if policy.squash_output else []
        body = [policy.pi_features_extractor, policy.mlp_extractor.policy_net]
        return [*body, policy.action_net, *squash]
    if isinstance(policy, DQNPolicy):
        return [policy.q_net.features_extractor, policy.q_net.q_net]
    if isinstance(policy, SACPolicy):
        actor = policy.actor
        return [actor.features_extractor, actor.latent_pi, actor.mu, torch.nn.Tanh()]
    if isinstance(policy, TD3Policy):
        return [policy.actor.features_extractor, policy.actor.mu]
    raise TypeError(f"a {type(policy).__name__} cannot be exported; use torch.onnx.export")


def _tensor(values: NDArray[Any]) -> torch.Tensor:
    return torch.as_tensor(values, dtype=torch.float32)
