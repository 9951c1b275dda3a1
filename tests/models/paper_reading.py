"""Sections 3 to 6 of the paper, read in plain Python and sharing nothing with the SQL."""

from datetime import datetime, time
from statistics import median

from dateutil.relativedelta import relativedelta


def number(version):
    return int(version.split(".")[1])


class PaperReading:
    def __init__(self, world, *, paper, k):
        releases = [row for row in world.releases if not (paper and row["is_lts"])]
        self.names = [row["release"] for row in releases]
        self.days = [datetime.combine(row["release_date"], time()) for row in releases]
        self.world, self.paper, self.k = world, paper, k
        self.listings = [
            {row["package"]: row for row in world.packages if row["release"] == name}
            for name in self.names
        ]
        self.edges = [
            {
                (row["package"], row["depends_on"])
                for row in world.dependencies
                if row["release"] == name and row["package"] != row["depends_on"]
            }
            for name in self.names
        ]
        self.credited = [self._credited_uploads(t) for t in range(len(self.names))]

    def bugs(self, package, t):
        if t < 0:
            return None
        end = min([self.days[t] + relativedelta(months=6), *self.days[t + 1 :]])
        first_reports = {}
        for bug in sorted(self.world.bugs, key=lambda bug: bug["created_at"]):
            if bug["package"] == package:
                first_reports.setdefault(bug["bug_id"], bug["created_at"])
        return sum(self.days[t] <= created < end for created in first_reports.values())

    def size(self, package, t):
        return self.listings[t].get(package, {}).get("size_bytes") if t >= 0 else None

    def dependents(self, package, t):
        return {dependent for dependent, dependency in self.edges[t] if dependency == package}

    def dependencies(self, package, t):
        return {dependency for dependent, dependency in self.edges[t] if dependent == package}

    def bug_features(self, package, t):
        features = [self.bugs(package, t - 1), self.bugs(package, t - 2)]
        features += [self.size(package, t - 1), self.size(package, t)]
        for neighbours in (self.dependents(package, t), self.dependencies(package, t)):
            counts = [self.bugs(other, t - 1) for other in neighbours if t > 0]
            features += [max(counts), median(counts)] if counts else [None, None]
        return tuple(features)

    def is_ranked_for_bugs(self, package, t):
        return any(self.bugs(package, earlier) for earlier in range(t - 10, t))

    def _first_shipped(self, upload):
        for t, (day, listing) in enumerate(zip(self.days, self.listings, strict=True)):
            listed = listing.get(upload["package"])
            is_in_time = upload["uploaded_at"] < day
            if is_in_time and listed and number(listed["version"]) >= number(upload["version"]):
                return t
        return None

    def _credited_uploads(self, t):
        if not self.paper:
            return [upload for upload in self.world.uploads if self._first_shipped(upload) == t]
        shipped = {(package, row["version"]) for package, row in self.listings[t].items()}
        return [u for u in self.world.uploads if (u["package"], u["version"]) in shipped]

    def developers(self, package, t):
        uploads = self.credited[t] if t >= 0 else []
        return {upload["developer"] for upload in uploads if upload["package"] == package}

    def neighbour_list(self, package, t):
        if t < 0:
            return set()
        neighbours = self.dependents(package, t) | self.dependencies(package, t)
        return {person for other in neighbours for person in self.developers(other, t)}

    def main_list(self, package, t):
        return {person for earlier in range(t) for person in self.developers(package, earlier)}

    def candidates(self, package, t):
        lists = (self.neighbour_list(package, t - lag) for lag in range(1, self.k + 1))
        return self.main_list(package, t).union(*lists)

    def developer_features(self, package, t, person):
        uploads = {
            (upload["package"], upload["version"]): upload
            for earlier in self.credited[:t]
            for upload in earlier
            if upload["developer"] == person
        }.values()
        urgencies = [upload["urgency"] for upload in uploads]
        lags = range(1, self.k + 1)
        own = [person in self.developers(package, t - lag) for lag in lags]
        near = [person in self.neighbour_list(package, t - lag) for lag in lags]
        autoregressive = [
            urgencies.count("high") + urgencies.count("critical"),
            urgencies.count("medium"),
            urgencies.count("low"),
            sum(upload["closed_bug_count"] for upload in uploads),
            own[0],
        ]
        mixed = [own[0] and any(near[1:]), near[0] and any(own[1:]), near[0] and any(near[1:])]
        return (*autoregressive, *own[1:], *near, *mixed)
