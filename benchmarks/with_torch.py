"""The work in eager PyTorch with autograd, as most people would write it."""

import torch
from cases import RATE


def prepare(case, weights, inputs, targets):
    torch.set_num_threads(1)  # a second thread only adds overhead at this size
    rows = torch.eye(case.sizes[2])

    def work():
        W, U, V, b, c = net = [torch.tensor(w[0], requires_grad=True) for w in weights]
        optimiser = torch.optim.SGD(net, lr=RATE)
        h = torch.full((case.sizes[1],), 0.5)
        for x, target in zip(inputs[0].tolist(), targets[0].tolist(), strict=True):
            h = torch.sigmoid(W[:, x] + U @ h.detach() + b)
            optimiser.zero_grad()
            ((torch.sigmoid(V @ h + c) - rows[target]).square().sum() / 2).backward()
            optimiser.step()
        return [w.detach().numpy()[None] for w in net]

    return work
