"""Makes the networks that the tests read, and records onnxruntime's answers for them.

    python export.py                      writes networks/ and networks/answers.json
    python export.py FOLDER ANSWERS.json  only records answers, for the networks in FOLDER

It needs stable-baselines3, torch, onnx, onnxscript and onnxruntime. The tests need none of them.
"""

import json
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import gymnasium as gym
import numpy as np
import onnx
import onnx.parser
import onnxruntime  # type: ignore[import-untyped]
import stable_baselines3 as sb3
import torch
from gymnasium import spaces
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

Example = tuple[Tensor, ...]


class Task(gym.Env[Any, Any]):
    """Gives an algorithm its spaces. Nothing is trained, so it is never stepped."""

    def __init__(self, observations: spaces.Space[Any], actions: spaces.Space[Any]) -> None:
        self.observation_space, self.action_space = observations, actions


class Call(nn.Module):
    """A function of some modules, as a module that can be exported."""

    def __init__(self, function: Callable[..., Any], *modules: nn.Module) -> None:
        super().__init__()
        self.function, self.used = function, nn.ModuleList(modules)

    def forward(self, *inputs: Tensor) -> Any:
        return self.function(*inputs)


def policy_of(
    algorithm: Any, observations: spaces.Space[Any], actions: spaces.Space[Any], **options: Any
) -> Any:
    if algorithm not in (sb3.PPO, sb3.A2C):
        options["buffer_size"] = 1
    kind = "MultiInputPolicy" if isinstance(observations, spaces.Dict) else "MlpPolicy"
    task = Task(observations, actions)
    policy = algorithm(kind, task, policy_kwargs={"net_arch": [9, 6]}, seed=1, **options).policy
    for weights in policy.parameters():  # untrained outputs are too near zero to test anything
        nn.init.normal_(weights, std=0.5)
    return policy


def whole(policy: Any) -> Call:
    """Wraps a policy as the manual of Stable-Baselines3 does."""
    return Call(lambda x: policy(x, deterministic=True), policy)


def stable_baselines() -> Iterator[tuple[str, nn.Module, Example]]:
    five, two, x = spaces.Box(-9, 9, (5,)), spaces.Box(-1, 1, (2,)), (torch.zeros(1, 5),)
    yield "ppo_box", whole(policy_of(sb3.PPO, five, two)), x
    yield "ppo_discrete", whole(policy_of(sb3.PPO, five, spaces.Discrete(3))), x
    yield "ppo_multidiscrete", whole(policy_of(sb3.PPO, five, spaces.MultiDiscrete([3, 2]))), x
    yield "ppo_multibinary", whole(policy_of(sb3.PPO, five, spaces.MultiBinary(3))), x
    yield "ppo_sde", whole(policy_of(sb3.PPO, five, two, use_sde=True)), x
    yield "a2c", whole(policy_of(sb3.A2C, five, spaces.Discrete(4))), x
    cells = policy_of(sb3.PPO, spaces.Discrete(4), spaces.Discrete(3))
    yield "ppo_onehot", whole(cells), (torch.zeros(1, dtype=torch.int64),)
    named = policy_of(sb3.PPO, spaces.Dict(a=five, b=two), two)
    both = Call(lambda a, b: named({"a": a, "b": b}, deterministic=True), named)
    yield "ppo_dict", both, (*x, torch.zeros(1, 2))
    dqn = policy_of(sb3.DQN, five, spaces.Discrete(3))
    yield "dqn", whole(dqn), x
    yield "dqn_values", dqn.q_net, x
    yield "sac", whole(policy_of(sb3.SAC, five, two).actor), x
    yield "td3", policy_of(sb3.TD3, five, two).actor, x


def assorted(x: Tensor) -> Tensor:
    """Uses what a hand-written forward() tends to, beside layers."""
    a, b = x.chunk(2, dim=1)
    grid = x.view(-1, 2, 3)
    parts = [
        torch.where(a > b, a, -b),
        torch.maximum(a, b) - torch.minimum(a, b).abs().sqrt(),
        ((a <= 0) & ~(b >= 1) | (a < b)).float(),
        (a - a.mean(1, keepdim=True)) / (b.pow(2).sum(1, keepdim=True) + 1),
        x[:, 1:6:2].clamp(min=-0.5).exp().log1p(),
        (grid.transpose(1, 2) @ grid).flatten(1),
        torch.stack([x[:, 0].sin(), x[:, -1].cos(), x.amax(1), x.amin(1)], dim=1),
        x.argmin(1, keepdim=True).float() + a.floor() + b.ceil() + a.round() + b.sign(),
        functional.normalize(a) + (b * b + 1).reciprocal(),
        x[:, :1].repeat(1, 2) + x.gather(1, x.argmax(1, keepdim=True)),
    ]
    return torch.cat(parts, dim=1)


def pytorch() -> Iterator[tuple[str, nn.Module, Example]]:
    torch.manual_seed(1)
    x = (torch.zeros(1, 6),)
    functions: list[nn.Module] = [
        nn.ReLU(), nn.ReLU6(), nn.LeakyReLU(0.1), nn.PReLU(), nn.ELU(0.7), nn.SELU(), nn.CELU(2),
        nn.GELU(), nn.GELU("tanh"), nn.SiLU(), nn.Mish(), nn.Sigmoid(), nn.Tanh(), nn.Softplus(),
        nn.Softsign(), nn.Hardtanh(), nn.Hardsigmoid(), nn.Hardswish(), nn.LogSigmoid(),
        nn.Softmax(1), nn.LogSoftmax(1),
    ]  # fmt: skip
    yield "activations", Call(lambda x: torch.cat([f(x) for f in functions], 1), *functions), x
    batch, layer = nn.BatchNorm1d(7), nn.LayerNorm(7)
    for _ in range(5):
        batch(torch.randn(8, 7) * 3 + 1)
    for weights in (*batch.parameters(), *layer.parameters()):
        nn.init.normal_(weights)
    first, last = nn.Linear(6, 7, bias=False), nn.Linear(7, 3)
    yield "normalised", nn.Sequential(first, nn.ReLU(), batch, nn.Dropout(), layer, last), x
    inner = nn.Linear(6, 6)
    yield "residual", Call(lambda x: (h := inner(x)) + inner(h.tanh()).relu(), inner), x
    yield "unbatched", nn.Sequential(nn.Linear(6, 5), nn.Tanh(), nn.Linear(5, 2)), (x[0][0],)
    yield "rows", nn.Sequential(nn.Linear(3, 4), nn.ReLU(), nn.Flatten()), (torch.zeros(1, 2, 3),)
    yield "assorted", Call(assorted), x


# Forms of the operators that the exporters seldom write. Each output is checked by itself.
RARE = """
<ir_version: 10, opset_import: ["" : 20]>
rare (float[1,6] x) => (float[] a, float[] b, float[] c, float[] d, float[] e, float[] f,
        float[] g, int64[] h, float[] i, float[] j, float[] k, float[] l, float[] m, bool[] n)
    <int64[2] size = {2, -1}, int64[1] last = {-1}, int64[1] before = {-9223372036854775807},
     int64[1] zero = {0}, int64[1] back = {-2}, int64[2] picks = {-1, 0}, int64 three = {3},
     int32[3] small = {-7, 7, 2}, int32 two = {2}, double[3] wide = {0.5, -1.5, 2},
     float[2,2] w = {1, -2, 3, 0.5}, float[2] bias = {0.25, -1}, float[2] marks = {-1, 2}> {
    grid = Reshape(x, size)
    a = Gemm<transA = 1, alpha = 0.5, beta = 2.0>(grid, w, bias)
    b = Slice(grid, last, before, last, back)
    c = Gather<axis = 1>(grid, picks)
    d = Softmax<axis = 0>(grid)
    narrow = CastLike(wide, x)
    e = MatMul(grid, narrow)
    f = MatMul(bias, grid)
    halves = Div(small, two)
    floats = Cast<to = 1>(halves)
    g = Sum(grid, floats, narrow)
    signs = Sign(grid)
    h = ArgMax<axis = 1, select_last_index = 1, keepdims = 0>(signs)
    i = OneHot<axis = 0>(h, three, marks)
    start = Constant<value_float = 0.5>()
    limit = Constant<value_float = 2.0>()
    steps = Range(start, limit, start)
    scaled = Mul(grid, steps)
    j = ReduceLogSumExp(scaled, zero)
    long, k = Split<axis = 1, num_outputs = 2>(grid)
    kept = Dropout(long)
    l = ReduceL2(kept)
    m = Transpose(grid)
    whole = Cast<to = 7>(grid)
    sizes = Abs(whole)
    n = Cast<to = 9>(sizes)
}
"""


def export(module: nn.Module, example: Example, path: Path, dynamo: bool, **options: Any) -> None:
    torch.onnx.export(module.eval(), example, path, dynamo=dynamo, verbose=False, **options)
    model = onnx.load(path, load_external_data=False)
    graph = model.graph
    for part in (graph, *graph.node, *graph.input, *graph.output, *graph.initializer):
        del part.metadata_props[:]  # stack traces, with the paths of the exporting machine
    del graph.value_info[:]
    path.write_bytes(model.SerializeToString())


def export_all(folder: Path) -> None:
    torch.distributions.Distribution.set_default_validate_args(False)
    for name, module, example in (*stable_baselines(), *pytorch()):
        export(module, example, folder / f"{name}.script.onnx", False, opset_version=17)
        export(module, example, folder / f"{name}.dynamo.onnx", True, external_data=False)
        if name in ("activations", "normalised", "assorted", "ppo_box"):
            axes = {"x": {0: "batch"}}
            old = {"opset_version": 12, "input_names": ["x"], "dynamic_axes": axes}
            export(module, example, folder / f"{name}.opset12.onnx", False, **old)
    onnx.save(onnx.parser.parse_model(RARE), folder / "rare.onnx")
    wide = nn.Sequential(nn.Linear(6, 50), nn.Tanh(), nn.Linear(50, 2))
    export(wide, (torch.zeros(1, 6),), folder / "sidefile.onnx", True, external_data=True)


def answers_for(path: Path, count: int) -> dict[str, Any]:
    session = onnxruntime.InferenceSession(path)
    random = np.random.default_rng(1)
    cases = []
    for case in range(count):
        feed: dict[str, NDArray[Any]] = {}
        for given in session.get_inputs():
            shape = [size if isinstance(size, int) else 1 for size in given.shape]
            if given.type == "tensor(int64)":
                feed[given.name] = random.integers(0, 4, shape)
            else:
                feed[given.name] = random.normal(0, (0.3, 1, 3)[case % 3], shape).astype(np.float32)
        outputs = session.run(None, feed)
        cases.append({"inputs": listed(feed.values()), "outputs": listed(outputs)})
    return {
        "inputs": [given.name for given in session.get_inputs()],
        "outputs": [output.name for output in session.get_outputs()],
        "cases": cases,
    }


def listed(tensors: Any) -> list[list[float]]:
    """Spells each number with the fewest digits that give the same float32."""
    return [[float(str(x)) for x in tensor.astype(np.float32).flat] for tensor in tensors]


def record(folder: Path, into: Path, count: int) -> None:
    lines = [
        f"{json.dumps(path.name)}:{json.dumps(answers_for(path, count), separators=(',', ':'))}"
        for path in sorted(folder.glob("*.onnx"))
    ]
    into.write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    if len(sys.argv) == 3:
        record(Path(sys.argv[1]), Path(sys.argv[2]), 1000)
    else:
        networks = Path(__file__).parent / "networks"
        networks.mkdir(exist_ok=True)
        export_all(networks)
        record(networks, networks / "answers.json", 6)
