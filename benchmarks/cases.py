"""The work that every implementation is given: the same updates from the same start."""

from dataclasses import dataclass, replace

import numpy as np

RATE = 0.05


@dataclass(frozen=True)
class Case:
    """Logistic networks that learn, by squared error, to predict a random stream."""

    sizes: tuple[int, int, int]
    steps: int
    passes: int
    one_hot: bool = False
    networks: int = 1
    momentum: float = 0.0
    bptt: int = 1
    learn: bool = True

    @property
    def total(self) -> int:
        """The steps taken by all the networks together."""
        return self.steps * self.passes * self.networks

    def shortened(self, steps: int) -> "Case":
        """Give the start of the same work, for checks and for the slow loops."""
        return replace(self, steps=min(steps, self.steps), passes=1)

    def data(self) -> tuple[list[np.ndarray], np.ndarray, np.ndarray]:
        """Give ``(W, U, V, b, c)``, inputs and targets. Networks are the first axis."""
        rng = np.random.default_rng(0)
        n_in, n_hidden, n_out = self.sizes
        shapes = (
            (n_hidden, n_in),
            (n_hidden,) * 2,
            (n_out, n_hidden),
            [n_hidden],
            [n_out],
        )
        spread = min(0.5, 2 / n_hidden**0.5)
        weights = [
            rng.uniform(-spread, spread, (self.networks, *shape)).astype(np.float32)
            for shape in shapes
        ]
        if self.one_hot:
            inputs = rng.integers(
                n_in, size=(self.networks, self.steps), dtype=np.int32
            )
        else:
            inputs = rng.integers(2, size=(self.networks, self.steps, n_in))
            inputs = inputs.astype(np.float32)
        return weights, inputs, np.roll(inputs, -1, axis=1)


XOR = Case((1, 2, 1), 3000, 600)
LETTERS = Case((6, 20, 6), 3000, 200)
WORDS = Case((5, 20, 5), 4963, 10)
CLASSES = Case((31, 150, 31), 27_534, 6, one_hot=True)

CASES = {
    "XOR": XOR,
    "letters": LETTERS,
    "words": WORDS,
    "classes": CLASSES,
    "XOR, 64 networks": replace(XOR, networks=64),
    "letters, 64 networks": replace(LETTERS, networks=64, passes=20),
    "words, 64 networks": replace(WORDS, networks=64),
    "classes, 64 networks": replace(CLASSES, networks=64, passes=1),
    "momentum": replace(CLASSES, momentum=0.9, passes=2),
    "through time, 10 steps": replace(CLASSES, steps=27_530, bptt=10, passes=2),
    "1,000 hidden units": Case((31, 1000, 31), 2000, 1, one_hot=True),
    "2,000 words": Case((2000, 150, 2000), 5000, 1, one_hot=True),
    "no learning": replace(CLASSES, passes=1, learn=False),
}
