"""The benchmark's work as a plain NumPy loop, one network after another."""

import numpy as np
from cases import RATE

from elman import textbook


def prepare(case, weights, inputs, targets):
    unit, identity = textbook.logistic, np.eye(case.sizes[0], dtype=np.float32)

    def one_network(start, xs, ts):
        net = textbook.Weights(*(w.copy() for w in start))
        velocity = [np.zeros_like(w) for w in net]
        h = np.full(case.sizes[1], 0.5, np.float32)
        if case.one_hot:
            xs, ts = identity[xs], identity[ts]
        if not case.learn:
            return textbook.forward(net, xs, h, unit, unit)[1]
        for t in np.tile(range(0, case.steps, case.bptt), case.passes):
            x, target = xs[t : t + case.bptt], ts[t : t + case.bptt]
            hs, ys = textbook.forward(net, x, h, unit, unit)
            dzs = -RATE * (ys - target) * ys * (1 - ys)
            steps = textbook.backward(net, x, h, hs, dzs, unit)
            for w, v, step in zip(net, velocity, steps, strict=True):
                if case.momentum:
                    v[...] = step = step + case.momentum * v
                w += step
            h = hs[-1]
        return net

    def work():
        done = list(map(one_network, zip(*weights, strict=True), inputs, targets))
        return list(zip(*done, strict=True)) if case.learn else done

    return work
