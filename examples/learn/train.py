"""Trains the hunter's network with PPO, and writes it to behaviours/hunter.onnx."""

import argparse
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path

import torch
from stable_baselines3 import PPO
from stable_baselines3.common.vec_env import VecMonitor

from ebimiso_gym.sb3 import GameVecEnv, export_onnx

HERE = Path(__file__).parent


def train(game: Path, steps: int, seed: int, out: Path) -> None:
    with closing(VecMonitor(GameVecEnv([game, "-gym"], processes=8))) as env:
        model = PPO(
            "MlpPolicy",
            env,
            n_steps=256,
            batch_size=256,
            learning_rate=2e-3,
            gamma=0.97,
            policy_kwargs={"net_arch": [32, 32], "log_std_init": -0.5},
            seed=seed,
            device="cpu",
            verbose=1,
        )
        model.learn(steps, log_interval=5)
        export_onnx(model, out)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=100_000, help="decisions to train for")
    parser.add_argument("--seed", type=int, default=1000, help="of the network and the arenas")
    parser.add_argument("--out", type=Path, default=HERE / "behaviours" / "hunter.onnx")
    args = parser.parse_args()

    torch.set_num_threads(1)  # more threads only slow so small a network
    with tempfile.TemporaryDirectory() as folder:
        game = Path(folder) / "learn.exe"  # Windows needs the ending, and others do not mind it
        subprocess.run(["go", "build", "-o", game, "."], cwd=HERE, check=True)
        train(game, args.steps, args.seed, args.out)
    print("Wrote", args.out)


if __name__ == "__main__":
    main()
