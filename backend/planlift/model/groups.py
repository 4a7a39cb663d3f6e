"""Grouping things that are linked in pairs."""

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from scipy.sparse.csgraph import connected_components


def groups(count: int, pairs: ArrayLike) -> list[list[int]]:
    """The sets of indices that pairs chain together."""
    first, second = np.array(pairs, int).reshape(-1, 2).T
    links = sparse.coo_array((np.ones(len(first)), (first, second)), (count, count))
    found, group_of = connected_components(links, directed=False)
    members: list[list[int]] = [[] for _ in range(found)]
    for index, group in enumerate(group_of.tolist()):
        members[group].append(index)
    return members
