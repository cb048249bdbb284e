"""The benchmark's work, through elman's public interface."""

from cases import RATE

import elman


def prepare(case, weights, inputs, targets):
    net = elman.SRN(*case.sizes)

    def work():
        nets = [net.copy(one) for one in zip(*weights, strict=True)]
        if not case.learn:
            return [nets[0].run(inputs[0]).outputs]
        rule = case.passes, RATE, case.momentum, case.bptt
        elman.fit_many(nets, inputs, targets, *rule, progress=False)
        return list(zip(*(one.weights for one in nets), strict=True))

    return work
