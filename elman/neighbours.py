"""Exact nearest neighbours among tens of thousands of vectors, in little memory.

Matrix products only rule candidates out, with room for their rounding. The distances
that decide anything are summed directly, so no answer depends on the BLAS.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.linalg import norm
from numpy.typing import ArrayLike

from elman.measures import encode, type_means

Rows = list[int] | np.ndarray

_BLOCK = 2**17  # pairs compared at once
_AXES = 46  # principal components in a shadow; this decides only the speed
_SLACK = 1e-9  # relative; far more than float64 products can be out by
_SHADOW_SLACK = 1e-4  # the same for float32


def nearest(
    vectors: ArrayLike, rows: Rows | None = None, among: Rows | None = None
) -> tuple[np.ndarray, np.ndarray]:
    """Find each vector's nearest other vector. Gives their rows, and the distances.

    A tie goes to the first candidate. If there is none, the row is -1 and the distance
    is infinite.

    :param rows: the vectors to ask about; all by default.
    :param among: the vectors to choose from; all by default.

    >>> nearest([[0.0], [5.0], [1.0]])[0].tolist()
    [2, 2, 0]
    """
    points = _points(vectors)
    every = np.arange(len(points))
    asked, pool = (every if x is None else every[x] for x in (rows, among))
    found, distances = np.full(len(points), -1), np.full(len(points), np.inf)
    for block, squares in _squares(points, asked, pool):
        squares[block[:, None] == pool] = np.inf
        for row, rough in zip(block, squares, strict=True):
            if (lowest := rough.min()) < np.inf:
                slack = _SLACK * (abs(lowest) + points[row] @ points[row])
                close = pool[rough <= lowest + slack]
                lengths = norm(points[close] - points[row], axis=1)
                found[row], distances[row] = close[lengths.argmin()], lengths.min()
    return found[asked], distances[asked]


def strays(vectors: ArrayLike, symbols: Sequence[Any]) -> np.ndarray:
    """Mark each token that has no nearer neighbour of its own symbol than of another.

    The answer is exact for any order of the tokens. It comes fastest when they are the
    states of a stream, in order, because bounds then settle nearly all of them.
    """
    points = _points(vectors)
    shadows, scale = _shadows(points)
    labels, means = type_means(shadows, symbols)
    types = encode(symbols, labels)
    own = _twin_distances(points, shadows, types) / scale

    # Two tokens are at least as far apart as their shadows, and as those shadows are
    # along any line. We try a line that parts their two types, and then the shadows.
    doubtful = np.zeros(len(points), bool)
    centres = _discriminants(shadows, types, means)
    along = shadows @ centres.T
    home = along[np.arange(len(points)), types]
    for kind in range(len(labels)):
        pool = np.flatnonzero(types == kind)
        # The gap comes multiplied by the line's length.
        edge = (home[pool, None] - along[pool]).min(axis=0)
        gap = edge[types] - (along[:, kind] - home)
        length = norm(centres - centres[kind], axis=1)[types] + _SLACK  # never 0
        near = (gap - _SHADOW_SLACK <= own * length) & (types != kind)
        for rows, squares in _squares(shadows, np.flatnonzero(near), pool):
            doubtful[rows] |= squares.min(axis=1) <= own[rows] ** 2 + _SHADOW_SLACK

    # The true distances settle the doubts, among the tokens that may be near enough.
    stray, every = np.zeros(len(points), bool), np.arange(len(points))
    for rows, squares in _squares(shadows, every[doubtful], every):
        for row, rough in zip(rows, squares, strict=True):
            close = every[(rough <= own[row] ** 2 + _SHADOW_SLACK) & (every != row)]
            lengths = norm(points[close] - points[row], axis=1)
            stray[row] = (types[close][lengths == lengths.min()] != types[row]).any()
    return stray


def _points(vectors: ArrayLike) -> np.ndarray:
    points = np.asarray(vectors, dtype=float)
    if points.ndim != 2 or len(points) < 2 or not points.size:
        raise ValueError(f"need two or more vectors, one a row, not {points.shape}")
    if not np.isfinite(points).all():
        raise ValueError("the vectors contain NaN or infinity")
    return points


def _shadows(points: np.ndarray) -> tuple[np.ndarray, float]:
    """Project the points on their main axes, and shrink them by a scale to length 1.

    Any axes give true bounds, so a sample of the points is enough to choose them.
    """
    centred = points - points[::16].mean(axis=0)
    axes = np.linalg.eigh(centred[::16].T @ centred[::16])[1][:, -_AXES:]
    scale = np.sqrt(np.vecdot(centred, centred).max()) or 1
    return (centred @ axes / scale).astype(np.float32), scale


def _discriminants(
    points: np.ndarray, types: np.ndarray, means: np.ndarray
) -> np.ndarray:
    """Shrink the means in the directions in which the tokens of a type spread.

    The line between two of them is then close to Fisher's discriminant. Any line gives
    a true bound, so the size of the sample and of the shrinking decide only the speed.
    """
    offsets = points[::16] - means[types[::16]]
    scatter = offsets.T @ offsets
    scatter *= 100 / (scatter.trace() or 1)
    return np.linalg.solve(np.eye(len(scatter)) + scatter, means.T).T


def _twin_distances(
    points: np.ndarray, shadows: np.ndarray, types: np.ndarray
) -> np.ndarray:
    """Give the distance to a near token of the same type, or else infinity."""
    order, distances = np.lexsort([np.roll(types, 1), types]), np.empty(len(points))
    for part in np.array_split(order, 1 + len(order) // 256):  # alike in their pasts
        [(_, squares)] = _squares(shadows, part, part)
        squares[types[part, None] != types[part]] = np.inf
        np.fill_diagonal(squares, np.inf)
        lengths = norm(points[part] - points[part[squares.argmin(axis=1)]], axis=1)
        distances[part] = np.where(squares.min(axis=1) < np.inf, lengths, np.inf)
    return distances


def _squares(
    points: np.ndarray, rows: np.ndarray, pool: np.ndarray
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Give blocks of rows, with their rough squared distances to all of the pool."""
    if not (len(rows) and len(pool)):
        return
    # One product gives |a - b|² as -2 a·b + |a|² + |b|².
    a, b = points[rows], points[pool]
    left = np.column_stack([-2 * a, np.vecdot(a, a), np.ones(len(a), a.dtype)])
    right = np.column_stack([b, np.ones(len(b), b.dtype), np.vecdot(b, b)])
    size = max(32, _BLOCK // len(pool))
    for start in range(0, len(rows), size):
        yield rows[start : start + size], left[start : start + size] @ right.T
