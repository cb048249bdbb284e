"""The compiled loop and its memory. Private: it knows only what ``design`` tells it.

``kernel`` is the network, with ``layers``, ``links``, ``feeds`` and ``maths`` as its
parts. ``variants`` chooses its form, ``machine`` lays it out in ``memory``, and
``threads`` runs it. ``simd``, ``records``, ``loops``, ``inlining`` and ``cache`` adapt
Numba, and know nothing of networks.
"""
