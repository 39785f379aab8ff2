"""The reader's frozen layers are nine tenths of its work. In bytes they take a third as long."""

import copy
import warnings
from collections.abc import Callable

import torch
from torch import Tensor
from torch.ao.quantization import get_default_qconfig_mapping, quantize_fx

from training.networks import Reader, centred
from vision.image.arrays import Array


def quick_front(reader: Reader, samples: list[Array]) -> Callable[[Array], Array]:
    """From pixels to features. The `samples` show what range the bytes have to span."""
    engine = "onednn" if "onednn" in torch.backends.quantized.supported_engines else "qnnpack"
    torch.backends.quantized.engine = engine
    with warnings.catch_warnings(action="ignore"):  # that this will move to another package
        settings = get_default_qconfig_mapping(engine)
        watched = quantize_fx.prepare_fx(
            copy.deepcopy(reader.front), settings, (_input(samples[0]),)
        )
        for pixels in samples:
            watched(_input(pixels))
        front = quantize_fx.convert_fx(watched)
    return lambda pixels: front(_input(pixels)).half().numpy()


def _input(pixels: Array) -> Tensor:
    return centred(torch.from_numpy(pixels).float())
