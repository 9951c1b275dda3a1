"""The columns of the schema features that the default models read, by the family they belong to."""

from collections.abc import Mapping

Families = Mapping[str, list[str]]

_HALF_LIFE_MONTHS = (2, 6, 12, 36)
BUG_RATES = [f"bug_rate_{months}m" for months in _HALF_LIFE_MONTHS]
BUG_DAY_RATES = [f"bug_{unit}_rate_{m}m" for unit in ("day", "month") for m in _HALF_LIFE_MONTHS]

_UPLOADS = [
    *("upload_count", "days_since_upload", "days_since_first_upload", "days_since_upstream"),
    *("upload_rate_60d", "upload_rate_180d", "upload_rate_720d"),
    *("is_patched", "upstream_rate", "patch_rate", "fix_rate"),
]
_DEGREES = ["dependent_count", "dependency_count"]
_CREW = [
    *("people_count", "last_people_count", "releases_since_work", "releases_since_first_work"),
    *("work_rate", "turnover_share", "lasting_turnover_share"),
]


def _circles(*names: str) -> list[str]:
    return [f"{name}_{kind}_share" for name in names for kind in ("work", "arrival")]


BUG_FAMILIES: Families = {
    "counts": BUG_RATES,
    "days": BUG_DAY_RATES,
    "lifetime": [
        *("days_since_bug", "days_since_first_bug", "releases_since_joining"),
        *("lifetime_bug_count", "lifetime_bug_month_count", "shared_bug_share"),
    ],
    "uploads": _UPLOADS,
    "graph": [*_DEGREES, "neighbour_heat", "size_bytes"],
    "relatives": ["prefix_heat", "stem_heat", "section_heat", "days_to_newer_series"],
}

# recency_rank comes first, so that the linear model tells outsiders from a package's own people.
DEVELOPER_FAMILIES: Families = {
    "own_work": [
        *("recency_rank", "releases_since_last", "releases_since_first", "release_count"),
        *("releases_behind", "own_arrival_count", "own_stay_count", "own_work_rate"),
        *("own_work_share", "own_lasting_share", *_CREW),
    ],
    "uploads": [
        *("days_behind", "days_since_own_upload", "uploads_since_own", "own_uploads_of_last_8"),
        *("own_version_rate", "own_upload_rate_60d", "own_upload_rate_365d", "own_upload_share"),
        *("own_upstream_rate", "own_patch_rate", "own_regular_rate", "own_fix_rate"),
        *("own_patch_share", "own_regular_share", *_UPLOADS),
    ],
    "person": [
        f"person_{name}"
        for name in (
            *("package_count", "lifetime_package_count", "held_count", "arrival_count"),
            *("releases_since_last", "releases_since_first", "days_since_upload"),
            *("upload_rate", "upload_rate_60d", "recent_upload_share", "patch_share"),
            *("arrival_rate", "arrival_regularity", "arrival_share", "return_share"),
            *("recent_share", "loss_share", "last_loss_share", "quick_loss_share"),
        )
    ],
    "colleagues": [
        *_circles("successor", "colleague", "earlier_colleague"),
        *("takeover_count", "shared_package_count"),
    ],
    "names": _circles("prefix", "subfamily", "suffix", "initials"),
    "teams": _circles("maintainer", "section"),
    "graph": [*_circles("neighbour", "sibling"), *_DEGREES],
}

UPLOAD_FAMILIES: Families = {
    "uploads": _UPLOADS,
    "people": [*_CREW, "last_developer_days_since_upload", "last_developer_upload_rate"],
    "graph": _DEGREES,
}

_MAINTAINER = [
    f"maintainer_{name}" for name in ("silent_days", "tenure_days", "rate_60d", "rate_365d", "pace")
]
_UPKEEP = [
    *("days_since_own_upload", "days_since_other_upload", "own_upload_rate", "other_upload_rate"),
    *("recent_people_count", "top_person_share", "last_uploader_silent_days", "top_person_rate"),
]

NEGLECT_FAMILIES: Families = {
    "bugs": [
        *(*BUG_RATES, *BUG_DAY_RATES, "days_since_bug", "days_since_first_bug"),
        *("lifetime_bug_count", "lifetime_bug_month_count", "shared_bug_share"),
    ],
    "relatives": [
        *("neighbour_heat", "prefix_heat", "stem_heat", "section_heat", "releases_since_joining"),
    ],
    "waits": [
        *("neglect_rate_365d", "neglect_rate_1095d", "answer_rate", "mean_wait_days"),
        *("waiting_bug_count", "longest_wait_days"),
    ],
    "uploads": _UPLOADS,
    "people": [*_UPKEEP, *_MAINTAINER, "is_orphaned"],
    "graph": _DEGREES,
}
# What predicts the gaps between uploads.
NEGLECT_WORK = [
    *(*_UPLOADS, *_UPKEEP, *_MAINTAINER, *_DEGREES, "bug_day_rate_12m", "bug_month_rate_36m"),
]
# What else predicts that a bug waits, with what is added to each before its logarithm is taken.
NEGLECT_WAIT_RATES = {"bug_day_rate_12m": 0.1, "neglect_rate_1095d": 0.3, "answer_rate": 0.3}

ORPHAN_FAMILIES: Families = {
    "maintainer": _MAINTAINER,
    "holdings": ["held_count", "held_tended_share", "held_helped_share", "days_since_held_upload"],
    "losses": ["last_orphaned_share", "lately_orphaned_share", "lately_passed_share"],
}


def columns_of(families: Families, without: str | None = None) -> list[str]:
    return [column for name, columns in families.items() if name != without for column in columns]
