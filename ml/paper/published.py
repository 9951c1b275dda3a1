"""The figures of Hazra, Aggarwal, Goyal, Mukherjee and Chakrabarti, ECIR 2021."""

RELEASE_COUNT = 20
BUG_COUNT = 280_000
PACKAGE_COUNTS = {"wily": 22_799, "yakkety": 24_609, "zesty": 25_648}

_TABLE_1_METRICS = ("rho@25", "tau@25", "rho", "tau")
_TABLE_1 = {
    ("wily", "forest_auto"): (0.546, 0.407, 0.447, 0.367),
    ("wily", "forest_depn"): (0.546, 0.407, 0.454, 0.371),
    ("yakkety", "forest_auto"): (0.488, 0.331, 0.260, 0.218),
    ("yakkety", "forest_depn"): (0.498, 0.331, 0.276, 0.240),
    ("zesty", "forest_auto"): (0.582, 0.451, 0.354, 0.328),
    ("zesty", "forest_depn"): (0.603, 0.466, 0.380, 0.351),
}
# Its "our model" is LR without the graph and the MLP with it (section 7.2).
_TABLE_2_MODELS = (
    "lr_auto",
    "majority_auto",
    "sequence_of_sets",
    "upper_bound_auto",
    "mlp_depn",
    "majority_depn",
    "upper_bound_depn",
)
_TABLE_2 = {
    "wily": (0.748, 0.736, 0.703, 0.768, 0.763, 0.753, 0.844),
    "yakkety": (0.628, 0.607, 0.592, 0.660, 0.642, 0.631, 0.740),
    "zesty": (0.788, 0.773, 0.725, 0.810, 0.794, 0.785, 0.844),
}

# By release and model, then by metric.
PUBLISHED = {
    key: dict(zip(_TABLE_1_METRICS, row, strict=True)) for key, row in _TABLE_1.items()
} | {
    (release, model): {"mrr": mrr}
    for release, row in _TABLE_2.items()
    for model, mrr in zip(_TABLE_2_MODELS, row, strict=True)
}
