"""Ranks within resamples, from one sort of the packages for all of them."""

import numpy as np
from scipy.sparse import csr_array

from ml.significance import Copies, Values


class Ties:
    """The packages in groups of equal value, highest first."""

    def __init__(self, values: Values) -> None:
        falling, self.group_of = np.unique(-values, return_inverse=True)
        self.values = -falling
        self._members = self.summing(np.ones(len(values)))

    def summing(self, weights: Values) -> csr_array:
        """The matrix that takes copies to each group's sum of weights."""
        places = self.group_of, np.arange(len(weights))
        return csr_array((weights, places), shape=(len(self.values), len(weights)))

    def sizes(self, copies: Copies) -> Copies:
        """A row for each group."""
        sizes: Copies = self._members @ copies
        return sizes


def running_totals(sizes: Copies) -> Copies:
    """Row n is the sum of the first n rows."""
    totals = np.zeros((len(sizes) + 1, sizes.shape[1]))
    np.cumsum(sizes, axis=0, out=totals[1:])
    return totals


def centred_ranks(sizes: Copies) -> Copies:
    """For each group, the packages below it less those above it: twice its centred mean rank."""
    totals = running_totals(sizes)
    ranks: Copies = totals[-1] - totals[1:] - totals[:-1]
    return ranks


def column_dots(one: Copies, other: Copies) -> Values:
    dots: Values = np.einsum("ij,ij->j", one, other)
    return dots
