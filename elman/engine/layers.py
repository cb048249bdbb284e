"""The feed-forward layers that may stand before and after the recurrent one.

Compiled code sees None for no layers, and then all this compiles to nothing.
"""

from typing import NamedTuple

import numpy as np

from elman.engine import links
from elman.engine.inlining import inline
from elman.engine.links import Links, Rows, Span, drive
from elman.engine.maths import slope, squash
from elman.engine.simd import Block, zeros_like


class Layer(NamedTuple):
    """The weights and biases into some units, and what those units do."""

    W: Links
    b: Links
    activity: Rows
    hot: np.ndarray  # one-hot inputs as indices, which serve if W has no sources


type Layers = tuple[Layer, ...]


@inline
def net_input(layer: Layer, j: int, t: int, pending: Span, m: float) -> Block:
    """``W x + b`` for block j."""
    a = drive(zeros_like(layer.activity[t][j]), layer.b, j, t, pending, m)
    a = drive(a, layer.W, j, t, pending, m)
    if layer.W.n_sources == 0:
        a += layer.W.weights[j][layer.hot[t]]
    return a


@inline
def forward(layers: Layers, t: int, pending: Span, m: float, tanh: bool) -> None:
    """``x = g(W x + b)`` for each layer in turn."""
    if layers is not None:
        for layer in layers:
            for j in range(layer.W.n_blocks):
                layer.activity[t][j] = squash(net_input(layer, j, t, pending, m), tanh)


@inline
def backward(layers: Layers, t: int, tanh: bool) -> None:
    """Take the error down from the last layer, and through the first."""
    if layers is not None:
        for k in range(len(layers) - 1, -1, -1):
            W, activity = layers[k].W, layers[k].activity[t]
            for j in range(W.n_blocks):
                W.delta[t][j] = W.delta[t][j] * slope(activity[j], tanh)
            links.send_back(W, (t, t + 1))
