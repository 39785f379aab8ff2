"""Write the trained networks where the product loads them, as ONNX with half-size weights."""

import io
from pathlib import Path

import click
import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper

from training.train import COURSES
from vision import window
from vision.network import MODEL_FOLDER

_OUTPUTS = {"finder": ["heat"], "reader": ["points", "looks"]}
_SMALLEST_HALVED = 1024


def export(folder: Path, name: str) -> None:
    network = COURSES[name].network()
    network.load_state_dict(torch.load(folder / f"{name}.pt")[0])
    side, any_size = (
        (window.SIDE, None) if name == "reader" else (256, {"pixels": {2: "height", 3: "width"}})
    )
    written = io.BytesIO()
    torch.onnx.export(
        network.eval(),
        (torch.zeros(1, 3, side, side),),
        written,  # type: ignore[arg-type, unused-ignore]
        input_names=["pixels"],
        output_names=_OUTPUTS[name],
        dynamic_axes=any_size,
        opset_version=13,
        dynamo=False,
    )
    model = onnx.load_from_string(written.getvalue())
    _halve_weights(model.graph)
    MODEL_FOLDER.mkdir(exist_ok=True)
    partial = MODEL_FOLDER / f"{name}.partial"
    partial.write_bytes(model.SerializeToString())
    partial.replace(partial.with_suffix(".onnx"))


def _halve_weights(graph: onnx.GraphProto) -> None:
    for tensor in graph.initializer:
        values, name = numpy_helper.to_array(tensor), tensor.name
        if values.size >= _SMALLEST_HALVED:
            tensor.CopyFrom(numpy_helper.from_array(values.astype(np.float16), f"{name}.half"))
            graph.node.insert(
                0, helper.make_node("Cast", [tensor.name], [name], to=onnx.TensorProto.FLOAT)
            )


@click.command(help=__doc__)
@click.argument("folder", type=Path)
def main(folder: Path) -> None:
    for name in COURSES:
        if (folder / f"{name}.pt").exists():
            export(folder, name)


if __name__ == "__main__":
    main()
