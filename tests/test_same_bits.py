"""The promise of the same bits, pinned: any platform that runs this file checks it.

Each hash is from the first release that could make it. If a random stream fails too,
suspect NumPy, which does not promise to keep them, before the engine.
"""

import os
import subprocess
import sys
from hashlib import sha256

import numpy as np
import pytest

from elman import SRN, fit_many
from elman.seeds import generator

STREAM = np.arange(600) ** 3 // 7 % 31
TEXTBOOK = {"activation": "tanh", "output": "softmax"}
NETWORKS = {
    "elman": ({}, {}, "09f545383efa8a9c"),
    "textbook": (TEXTBOOK, {"bptt": 4, "clip": 1}, "d148af6a04cc05e3"),
    "jordan": (
        {"feedback": "output", "loss": "cross_entropy"},
        {"bptt": 3, "momentum": 0.5},
        "68282d3478984333",
    ),
    "double": (TEXTBOOK | {"dtype": "float64"}, {"bptt": 4}, "f1796539326ae993"),
    "layered": ({"before": [10], "after": [10]}, {}, "9fd5cdf56a09180e"),
}
DRAWS = {
    "random": (lambda rng: rng.random(99), "0c0f4efcd757ceca"),
    "uniform": (lambda rng: rng.uniform(size=99), "0c0f4efcd757ceca"),
    "integers": (lambda rng: rng.integers(31, size=99), "6dba0f6b83802ddb"),
    "choice": (lambda rng: rng.choice(31, size=99), "6dba0f6b83802ddb"),
    "weighted": (lambda rng: rng.choice(3, 99, p=[0.5, 0.3, 0.2]), "9e7441a3fed8c4a3"),
    "distinct": (lambda rng: rng.choice(99, 31, replace=False), "9f583fd66ab61d3f"),
    "permutation": (lambda rng: rng.permutation(99), "7b0343b62e44ec81"),
    "normal": (lambda rng: rng.normal(size=99).round(9), "6ae312e54ec82bcc"),
}


def digest(*arrays):
    joined = np.concatenate(arrays, axis=None).astype("<f8")
    return sha256(joined.tobytes()).hexdigest()[:16]


@pytest.mark.parametrize("name", DRAWS)
def test_numpys_random_streams_are_unchanged(name):
    draw, expected = DRAWS[name]
    assert digest(draw(generator(0, "weights"))) == expected


@pytest.mark.parametrize("name", NETWORKS)
def test_a_trained_network_has_its_pinned_bits(name):
    kind, rule, expected = NETWORKS[name]
    net = SRN(31, 50, 31, **kind).fit(STREAM, np.roll(STREAM, -1), 2, **rule)
    assert digest(*net.weights, *net.run(STREAM), net.curve.loss) == expected


def test_networks_side_by_side_have_their_pinned_bits():
    nets, bits = [SRN(1, 2, 1, seed) for seed in range(3)], STREAM % 2
    fit_many(nets, [bits] * 3, [np.roll(bits, -1)] * 3, 5, momentum=0.9)
    assert digest(*(w for net in nets for w in net.weights)) == "2e78aa07da25887b"


def test_the_bits_are_the_same_on_a_cpu_with_no_vector_extensions():
    code = f"""
import runpy
test = runpy.run_path({__file__!r})["test_a_trained_network_has_its_pinned_bits"]
for name in "elman", "textbook", "jordan":  # these share one kernel
    test(name)
"""
    command = [sys.executable, "-c", code]
    subprocess.run(command, env=os.environ | {"NUMBA_CPU_NAME": "generic"}, check=True)
