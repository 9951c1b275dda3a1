"""What dpkg's own parser finds in changelogs."""

import json
import shutil
import subprocess
from datetime import UTC

import pytest

_SCRIPT = r"""
use Dpkg::Changelog::Debian;
use Dpkg::Vendor::Ubuntu;
use JSON::PP;
sub as_list { [map { ref ? @$_ : $_ } @_] }
for my $path (@ARGV) {
    my $changelog = Dpkg::Changelog::Debian->new(verbose => 0);
    $changelog->load($path, compression => 0);
    my @entries;
    for my $entry (@$changelog) {
        # dpkg invents an entry for text that follows a trailer.
        next if ($entry->get_source // 'unknown') eq 'unknown';
        my $body = join "\n", @{$entry->get_part('changes')};
        # dpkg withholds a version that today's rules forbid.
        my $version = '' . ($entry->get_version // ($entry->get_part('header') =~ /\((.*?)\)/)[0]);
        my $time = $entry->get_timepiece;
        push @entries, [
            $entry->get_source, $version,
            join(' ', $entry->get_distributions),
            scalar $entry->get_urgency, scalar $entry->get_maintainer,
            defined $time ? 0 + $time->epoch : undef,
            as_list(Dpkg::Vendor::Ubuntu::find_launchpad_closes($body)),
            as_list(Dpkg::Changelog::Entry::Debian::find_closes($body)),
        ];
    }
    print JSON::PP->new->encode(\@entries), "\n";
}
"""

needs_dpkg = pytest.mark.skipif(
    not shutil.which("perl")
    or subprocess.run(["perl", "-e", _SCRIPT], capture_output=True).returncode != 0,
    reason="dpkg's changelog parser (libdpkg-perl) is not installed",
)


def dpkg_entries(paths):
    """For each file, its entries in the form of `comparable`."""
    output = subprocess.run(["perl", "-e", _SCRIPT, *paths], capture_output=True, check=True).stdout
    return [
        [(*row[:6], _numbers(row[6]), _numbers(row[7])) for row in json.loads(line)]
        for line in (line.decode(errors="replace") for line in output.splitlines())
    ]


def comparable(entry):
    return (
        entry.header_package,
        entry.version,
        " ".join(entry.distributions.split()),
        entry.urgency,
        f"{entry.signer_name or ''} <{entry.signer_email}>",
        entry.uploaded_at and entry.uploaded_at.replace(tzinfo=UTC).timestamp(),
        _numbers(entry.launchpad_bug_ids),
        _numbers(entry.debian_bug_ids),
    )


def _numbers(bug_ids):
    return set(map(int, bug_ids))
