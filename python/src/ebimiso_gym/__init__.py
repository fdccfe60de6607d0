"""Gymnasium environments for games that offer a policy node through ai/learn/gym.

GameEnv has one agent, and GameVectorEnv has many agents or processes. The module
ebimiso_gym.sb3 connects them to Stable-Baselines3, and exports what that has trained.
"""

from ebimiso_gym._env import GameEnv
from ebimiso_gym._process import GameError
from ebimiso_gym._vector import GameVectorEnv

__all__ = ["GameEnv", "GameError", "GameVectorEnv"]
