"""The benchmark's work in JAX: gradients by hand, under ``jit`` and ``scan``."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from os import cpu_count

import jax
import jax.numpy as jnp
import numpy as np
from cases import RATE
from jax import lax
from jax.nn import sigmoid


def prepare(case, weights, inputs, targets, vmap=False):
    def forward(U, h, drive):
        h = sigmoid(drive + U @ h)
        return h, h

    def listen(net, xs, h):
        W, U, V, b, c = net
        drive = (W[xs] if case.one_hot else xs @ W) + b
        if drive.ndim == 1:
            hs = forward(U, h, drive)[1]
        else:
            hs = lax.scan(partial(forward, U), h, drive)[1]
        return hs, sigmoid(hs @ V.T + c)

    def segment(state, example):
        (net, velocity, h), (x, target) = state, example
        W, U, V, _, _ = net
        hs, y = listen(net, x, h)
        target = jax.nn.one_hot(target, len(V)) if case.one_hot else target
        dz = RATE * (target - y) * y * (1 - y)
        if case.bptt == 1:
            da, before, h = (dz @ V) * hs * (1 - hs), h, hs
            outer, total = jnp.outer, lambda rows: rows
        else:

            def back(later, now):
                da = (now[0] + later @ U) * now[1] * (1 - now[1])
                return da, da

            da = lax.scan(back, jnp.zeros_like(h), (dz @ V, hs), reverse=True)[1]
            before, h = jnp.vstack([h, hs[:-1]]), hs[-1]
            outer, total = (lambda a, b: a.T @ b), partial(jnp.sum, axis=0)
        steps = [outer(da, before), outer(dz, hs), total(da), total(dz)]
        if case.one_hot and not case.momentum:
            return ([W.at[x].add(da), *map(jnp.add, net[1:], steps)], velocity, h), None
        steps = [outer(jax.nn.one_hot(x, len(W)) if case.one_hot else x, da), *steps]
        if case.momentum:
            pairs = zip(steps, velocity, strict=True)
            velocity = steps = [step + case.momentum * v for step, v in pairs]
        return (list(map(jnp.add, net, steps)), velocity, h), None

    def one_network(net, xs, ts):
        net, h = [net[0].T, *net[1:]], jnp.full(case.sizes[1], 0.5)
        if not case.learn:
            return [listen(net, xs, h)[1]]
        if case.bptt > 1:
            xs, ts = (a.reshape(-1, case.bptt, *a.shape[1:]) for a in (xs, ts))
        state = net, list(map(jnp.zeros_like, net)) if case.momentum else [], h

        def one_pass(_, state):
            return lax.scan(segment, state, (xs, ts))[0]

        net = lax.fori_loop(0, case.passes, one_pass, state)[0]
        return [net[0].T, *net[1:]]

    compiled = jax.jit(jax.vmap(one_network) if vmap else one_network)
    everyone = np.arange(case.networks)
    shares = np.array_split(everyone, cpu_count()) if vmap else everyone

    def share(i):
        done = compiled([w[i] for w in weights], inputs[i], targets[i])
        return [np.asarray(w) if vmap else np.asarray(w)[None] for w in done]

    def work():
        with ThreadPoolExecutor(cpu_count()) as pool:
            parts = zip(*pool.map(share, shares), strict=True)
        done = list(map(np.concatenate, parts))
        return done if case.learn else done[0]

    return work
