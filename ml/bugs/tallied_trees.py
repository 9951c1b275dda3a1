"""Grows many regression trees at once, where the features take few values.

scikit-learn sorts a node's rows for each feature. Small counts repeat so often that it is several
times quicker to tally the distinct rows by value, a level of all trees at a time. The splits are
the same, except that scikit-learn settles a tie by chance. Such a tree is reported as unsure.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array

from ml.task import Scores

Numbers = NDArray[np.intp]
Flags = NDArray[np.bool_]
# The first axis of a tally: distinct rows drawn, draws, and the sum of the draws' bug counts.
_ROWS, _DRAWS, _BUGS = range(3)
# Splits whose merits are within this ratio count as tied.
_TIE = 1 - 1e-12
# A node costs a step for each value of each feature. That pays with this many rows for each.
_ROWS_PER_VALUE = 4
# Few enough that the arrays stay in the processor's cache.
_ENTRIES_AT_ONCE, _MOST_TREES_AT_ONCE = 40_000, 50


class _Splits(NamedTuple):
    """One for each node."""

    feature: Numbers
    threshold: Scores
    missing_go_left: Flags

    def go_right(self, cells: Scores, cell: Numbers, node: Numbers) -> Flags:
        values = cells.ravel()[cell * cells.shape[1] + self.feature[node]]
        is_above: Flags = values > self.threshold[node]
        is_above |= np.isnan(values) & ~self.missing_go_left[node]
        return is_above


class TalliedTrees:
    """A cell is a distinct row of features. The counts must not be negative."""

    def __init__(self, features: Scores, counts: Scores, target: Scores) -> None:
        # As in scikit-learn, in single precision. A column that is never known cannot split.
        rows = np.vstack([features, target]).astype(np.float32).astype(float)
        rows = rows[:, ~np.isnan(features).all(axis=0)]
        values, codes = [], np.zeros(rows.shape, np.int32)
        for number, column in enumerate(rows.T):
            values.append(np.unique(column[~np.isnan(column)]))
            codes[:, number] = np.where(np.isnan(column), -1, values[-1].searchsorted(column))
        # A slot for each value of a feature, and a last one for missing values.
        width = 1 + max(map(len, values), default=0)
        self.is_worthwhile = 0 < _ROWS_PER_VALUE * width * len(values) <= len(features)
        if not self.is_worthwhile:
            return
        self._values = np.array([np.pad(v, (0, width - len(v)), "edge") for v in values])
        self._values[:, -1] = np.inf
        codes, firsts, cell_of = np.unique(codes, return_index=True, return_inverse=True, axis=0)
        self._cells, self._counts, self._cell_of = rows[firsts], counts, cell_of[: len(features)]
        self._slots = codes % width * len(values) + np.arange(len(values))
        self._targets = cell_of[len(features) :]
        self.trees_at_once = int(np.clip(_ENTRIES_AT_ONCE // len(codes), 2, _MOST_TREES_AT_ONCE))

    def tally(self, draws: Sequence[Numbers]) -> Scores:
        """By tree and cell, from how often each tree drew each row."""
        parts = ((row > 0, row, row * self._counts) for row in draws)
        size = len(self._cells)
        tallies = [[np.bincount(self._cell_of, part, size) for part in tree] for tree in parts]
        return np.array(tallies, float).transpose(0, 2, 1)

    def grow(self, tallies: Scores, depths: Numbers, leaf: int, split: int) -> tuple[Scores, Flags]:
        """The predictions by tree, depth and target row, and which trees are unsure."""
        tree_count, cell_count, _ = tallies.shape
        is_needed = tallies[..., _ROWS] > 0
        is_needed[:, self._targets] = True
        # An entry is a cell in a tree. It moves down a node at each level, until it is in a leaf.
        tree, cell = np.nonzero(is_needed)
        node, entries, node_count = tree, tallies[is_needed], tree_count
        roots = tallies.sum(axis=1)
        means = np.repeat(roots[:, _BUGS] / roots[:, _DRAWS], cell_count)
        predictions, is_unsure = [], np.zeros(tree_count, bool)
        for _ in range(depths.max()):
            if node_count:
                level = _Level(self._by_slot(entries, cell, node, node_count), leaf, split)
                can_split = level.best_merits > 0
                splits, sides = level.take_best(self._values)
                side = splits.go_right(self._cells, cell, node)
                while (is_tied := level.has_tie()).any():
                    tied = np.flatnonzero(is_tied[node])
                    others, _ = level.take_best(self._values)
                    differs = others.go_right(self._cells, cell[tied], node[tied]) != side[tied]
                    is_unsure[tree[tied[differs]]] = True
                child = 2 * node + side
                moved = np.flatnonzero(can_split[node])
                child_means = sides[_BUGS] / sides[_DRAWS].clip(min=1)
                means[(tree * cell_count + cell)[moved]] = child_means[child[moved]]
                goes_on = can_split.repeat(2) & (sides[_ROWS] >= max(split, 2 * leaf))
                kept = np.flatnonzero(goes_on[child])
                tree, cell, entries = tree[kept], cell[kept], entries.take(kept, axis=0)
                node, node_count = (goes_on.cumsum() - 1)[child[kept]], int(goes_on.sum())
            predictions.append(means.reshape(tree_count, -1)[:, self._targets])
        return np.stack([predictions[depth - 1] for depth in depths], axis=1), is_unsure

    def _by_slot(self, entries: Scores, cell: Numbers, node: Numbers, node_count: int) -> Scores:
        """Tallies by value, feature and node."""
        feature_count, width = self._values.shape
        places = (self._slots * node_count).take(cell, axis=0) + node[:, None]
        starts = np.arange(0, places.size + 1, feature_count)
        shape = self._values.size * node_count, len(entries)
        sums = csc_array((np.ones(places.size), places.ravel(), starts), shape) @ entries
        return np.ascontiguousarray(sums.T).reshape(3, width, feature_count, node_count)


class _Level:
    """Every split of some nodes, by the side of the missing values, value, feature and node."""

    def __init__(self, tallies: Scores, leaf: int, split: int) -> None:
        self._is_held, missing = tallies[_ROWS] > 0, tallies[:, -1:]
        up_to = tallies[:, :-1].copy()
        for value in range(1, up_to.shape[1]):
            up_to[:, value] += up_to[:, value - 1]
        self._totals = up_to[:, -1, 0] + missing[:, 0, 0]
        self._left = left = np.stack([up_to, up_to + missing], axis=1)
        right = self._totals[:, None, None, None] - left
        is_allowed = (np.minimum(left[_ROWS], right[_ROWS]) >= leaf) & self._is_held[:-1]
        is_allowed[1] &= self._is_held[-1]
        with np.errstate(invalid="ignore", divide="ignore"):
            merits = left[_BUGS] ** 2 / left[_DRAWS] + right[_BUGS] ** 2 / right[_DRAWS]
        is_allowed &= self._totals[_ROWS] >= split
        self._merits = np.where(is_allowed, merits, 0).reshape(-1, merits.shape[-1]).T.copy()
        self.best_merits = self._merits.max(axis=1)

    def has_tie(self) -> Flags:
        """Whether a split that has not been taken is as good as the best."""
        is_tied: Flags = self._merits.max(axis=1) > self.best_merits * _TIE
        return is_tied

    def take_best(self, values: Scores) -> tuple[_Splits, Scores]:
        """The best splits that are left, and the tallies of each node's left and right child."""
        nodes, best = np.arange(len(self._merits)), self._merits.argmax(axis=1)
        self._merits[nodes, best] = 0
        is_left, value, feature = np.unravel_index(best, self._left.shape[1:4])
        left = self._left[:, is_left, value, feature, nodes]
        right = self._totals - left
        # The threshold is halfway to the node's next value, or infinite if the rest is missing.
        is_held = self._is_held[:, feature, nodes]
        following = (is_held & (np.arange(len(is_held))[:, None] > value)).argmax(axis=0)
        threshold = values[feature, value] / 2 + values[feature, following] / 2
        # A node that saw no missing value sends them to its larger side.
        missing_go_left = np.where(is_held[-1], is_left > 0, left[_ROWS] > right[_ROWS])
        sides = np.stack([left, right], axis=-1).reshape(3, -1)
        return _Splits(feature, threshold, missing_go_left), sides
