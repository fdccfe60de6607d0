"""These tests are skipped unless Stable-Baselines3 and onnxruntime are installed."""

from contextlib import closing
from pathlib import Path
from typing import Any

import numpy as np
import pytest

sb3 = pytest.importorskip("stable_baselines3")
onnxruntime = pytest.importorskip("onnxruntime")

from stable_baselines3.common.vec_env import VecNormalize  # noqa: E402

from ebimiso_gym.sb3 import GameVecEnv, export_onnx  # noqa: E402


def test_truncation_is_told_from_termination(corridor: str) -> None:
    with closing(GameVecEnv([corridor], processes=2)) as env:
        env.seed(3)
        starts = env.reset()
        for step in range(1, 21):
            _, _, dones, infos = env.step(np.array([1, 0]))
            assert dones.tolist() == [step % 6 == 0, step == 20]
            assert [info["TimeLimit.truncated"] for info in infos] == [False, step == 20]
        assert infos[1]["terminal_observation"] == pytest.approx(starts[1] - 20)
        env.seed(3)
        assert env.reset().tolist() == starts.tolist()


@pytest.mark.parametrize("normalized", [False, True])
@pytest.mark.parametrize(
    ("algorithm", "strides"),
    [("PPO", False), ("PPO", True), ("A2C", True), ("DQN", False), ("SAC", True), ("TD3", True)],
)
def test_an_export_acts_as_its_model(
    corridor: str, tmp_path: Path, algorithm: str, strides: bool, normalized: bool
) -> None:
    options: dict[str, Any] = {"n_steps": 32} if algorithm == "PPO" else {}
    with closing(GameVecEnv([corridor, "-agents=2", f"-strides={strides}"])) as game:
        env = VecNormalize(game) if normalized else game
        model = getattr(sb3, algorithm)("MlpPolicy", env, seed=1, device="cpu", **options)
        model.learn(64)
    for weights in model.policy.parameters():
        weights.data *= 3  # so that some actions lie outside the space

    export_onnx(model, tmp_path / "net.onnx")

    places = np.linspace(-30, 30, 50, dtype=np.float32).reshape(-1, 1)
    wanted, _ = model.predict(
        env.normalize_obs(places) if normalized else places, deterministic=True
    )
    (got,) = onnxruntime.InferenceSession(tmp_path / "net.onnx").run(None, {"observation": places})
    assert (got if strides else got.argmax(axis=1)) == pytest.approx(wanted, abs=1e-4)
    assert [path.name for path in tmp_path.iterdir()] == ["net.onnx"]
