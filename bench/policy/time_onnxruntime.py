"""Times onnxruntime on network.onnx, on one thread. It makes that file first if it is missing.

It needs numpy, onnx and onnxruntime.
"""

import timeit
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

import numpy as np
import onnx
import onnxruntime  # type: ignore[import-untyped]
from onnx import helper, numpy_helper

NETWORK = Path(__file__).with_name("network.onnx")
SIZES = (16, 64, 64, 4)


def make_network() -> None:
    """Writes the layers of Stable-Baselines3's default PPO actor, with random weights."""
    random = np.random.default_rng(1)
    nodes, weights, latest = [], [], "x"
    for i, (inputs, outputs) in enumerate(pairwise(SIZES)):
        if i > 0:
            nodes.append(helper.make_node("Tanh", [latest], [latest := f"tanh{i}"]))
        for name, shape in ((f"w{i}", (outputs, inputs)), (f"b{i}", (outputs,))):
            values = random.normal(0, inputs**-0.5, shape).astype(np.float32)
            weights.append(numpy_helper.from_array(values, name))
        operands = [latest, f"w{i}", f"b{i}"]
        nodes.append(helper.make_node("Gemm", operands, [latest := f"layer{i}"], transB=1))
    x = helper.make_tensor_value_info("x", onnx.TensorProto.FLOAT, ["batch", SIZES[0]])
    y = helper.make_tensor_value_info(latest, onnx.TensorProto.FLOAT, ["batch", SIZES[-1]])
    graph = helper.make_graph(nodes, "actor", [x], [y], weights)
    opsets = [helper.make_opsetid("", 17)]
    onnx.save(helper.make_model(graph, ir_version=8, opset_imports=opsets), NETWORK)


def least_time(call: Callable[[], object]) -> float:
    return min(timeit.repeat(call, number=100, repeat=50)) / 100


def report(session: onnxruntime.InferenceSession, batch: int) -> None:
    x = np.random.default_rng(1).normal(size=(batch, SIZES[0])).astype(np.float32)
    # Bound buffers leave out most of what Python adds to a call.
    bound = session.io_binding()
    y = onnxruntime.OrtValue.ortvalue_from_numpy(np.zeros((batch, SIZES[-1]), np.float32))
    bound.bind_cpu_input("x", x)
    bound.bind_ortvalue_output(session.get_outputs()[0].name, y)
    plain = least_time(lambda: session.run(None, {"x": x})) / batch * 1e9
    direct = least_time(lambda: session.run_with_iobinding(bound)) / batch * 1e9
    print(f"batch of {batch}: {plain:.0f} ns/agent, or {direct:.0f} with bound buffers")


def main() -> None:
    if not NETWORK.exists():
        make_network()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(NETWORK, options)
    for batch in (1, 1000):
        report(session, batch)


if __name__ == "__main__":
    main()
