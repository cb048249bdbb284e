"""A race between three ways of remembering: a window, Jordan's state, Elman's context.

A task is a few equally likely episodes, strung together at random, and the network
predicts each next symbol. Nobody can foresee which of ``n`` episodes comes next, and
all else follows from that choice, so the least possible loss is ``log2(n)`` bits an
episode.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from elman import checks
from elman.measures import encode, one_hot
from elman.network import SRN
from elman.paper.letters import SYLLABLES
from elman.seeds import generator
from elman.settings import Settings, origin

GAPS = range(2, 6)


def recall_episodes(gaps: Iterable[int]) -> tuple[str, ...]:
    """Give episodes such as ``x...?X``: a key, a gap, a prompt and the key's answer."""
    return tuple(f"{key}{'.' * gap}?{key.upper()}" for gap in gaps for key in "xy")


TASKS = {"syllables": tuple(SYLLABLES.values()), "recall": recall_episodes(GAPS)}
"""Each task's episodes. Both use six symbols."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Entrant(Settings):
    """The settings of every experiment, and how many symbols are seen at once."""

    width: int = 1


_ELMAN = Entrant(
    n_hidden=17,
    activation="tanh",
    output="softmax",
    initial_context=0.0,
    passes=10,
    learning_rate=0.03,
    rate_decay="late",  # so that the weights settle
    bptt=16,
    clip=5.0,
)
RUNNERS = {
    "short window": _ELMAN.but(width=3, n_hidden=20, feedback="none"),
    "long window": _ELMAN.but(width=7, n_hidden=10, feedback="none"),
    "Jordan": _ELMAN.but(n_hidden=26, feedback="output"),
    "Elman": _ELMAN,
}
"""Each is of a size that gives it about 500 weights."""

N_TRAINING, N_TEST = 2000, 500
"""The episodes in a stream."""


def alphabet(task: str) -> list[str]:
    """Give a task's symbols, in the order of the network's units."""
    return sorted(set("".join(_episodes(task))))


def stream(episodes: Sequence[str], n: int, seed: int, purpose: str) -> str:
    """Draw ``n`` episodes with equal chances, and join them with nothing between."""
    return "".join(generator(seed, f"race {purpose}").choice(episodes, n))


def floor(task: str) -> float:
    """Give the least possible loss, in bits an episode."""
    return float(np.log2(len(_episodes(task))))


def windows(rows: np.ndarray, width: int) -> np.ndarray:
    """Join the last ``width`` rows at each step, with zeros before the start."""
    checks.whole("width", width, 1)
    padded = np.pad(rows, [(width - 1, 0), (0, 0)])
    return np.hstack([padded[k : k + len(rows)] for k in range(width)])


def network(runner: str, task: str, seed: int = 0, **overrides: Any) -> SRN:
    """Make an untrained runner. Keywords override its entry in ``RUNNERS``."""
    settings = RUNNERS[checks.choice("runner", runner, *RUNNERS)]
    settings, symbols = settings.but("race.network", **overrides), alphabet(task)
    net = settings.network(settings.width * len(symbols), len(symbols), seed)
    net.vocabulary = symbols
    return net


def examples(net: SRN, text: str) -> tuple[np.ndarray, np.ndarray]:
    """Give the inputs that a runner sees at each step, and each next symbol's index."""
    indices, size = encode(text, net.vocabulary or ()), net.n_outputs
    return windows(one_hot(indices, size), net.n_inputs // size), np.roll(indices, -1)


def train(runner: str, task: str, seed: int = 0, **overrides: Any) -> SRN:
    """Train a runner on the seed's stream, which is the same for every runner."""
    net = network(runner, task, seed, **overrides)
    text = stream(_episodes(task), N_TRAINING, seed, "training")
    _, settings = origin(net)
    return net.fit(*examples(net, text), **settings.training)


def excess(net: SRN, task: str, seed: int) -> float:
    """Give the bits an episode by which the loss on a new stream exceeds the floor."""
    inputs, targets = examples(net, stream(_episodes(task), N_TEST, seed, "test"))
    chances = net.run(inputs).outputs[np.arange(len(targets)), targets]
    return float(-np.log2(chances, dtype=float).sum() / N_TEST - floor(task))


def recall(net: SRN, seed: int, gaps: Iterable[int] = GAPS) -> float:
    """Give the share of prompts at which the right answer outranks the wrong one."""
    text = stream(recall_episodes(gaps), N_TEST, seed, "test")
    inputs, targets = examples(net, text)
    prompts = np.array(list(text)) == "?"
    x, y = encode("XY", net.vocabulary or ())
    outputs = net.run(inputs).outputs[prompts]
    return float(np.mean((outputs[:, x] > outputs[:, y]) == (targets[prompts] == x)))


def smuggler() -> SRN:
    """Wire a Jordan network by hand to carry the key through the gap in its outputs.

    In the gap it gives the coming answer, which cannot come yet, a probability of
    about 0.001. Its self-loops are off, and it does not try to time the prompt.
    """
    whisper = 0.001
    net = network("Jordan", "recall", self_loop=0.0, weight_range=0.0)
    symbols = alphabet("recall")
    keys, answers = encode("xy", symbols), encode("XY", symbols)
    # Unit 0 is the memory: a key sets it, and the amplified whisper renews it.
    net.W[0, keys] = 10, -10
    net.U[0, answers] = 4 / whisper, -4 / whisper
    net.V[answers, 0] = 4, -4
    # One more unit for each symbol sets the odds of what may follow that symbol.
    follows = {"x": ".", "y": ".", ".": ".?", "?": "XY", "X": "xy", "Y": "xy"}
    for index, symbol in enumerate(symbols):
        odds = np.full(len(symbols), np.log(whisper) - 4)
        odds[encode(follows[symbol], symbols)] = -np.log(len(follows[symbol]))
        net.W[index + 1, index], net.V[:, index + 1] = 10, odds
    return net


def _episodes(task: str) -> tuple[str, ...]:
    return TASKS[checks.choice("task", task, *TASKS)]
