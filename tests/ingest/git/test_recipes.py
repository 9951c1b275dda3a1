import re
import subprocess
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ingest.git.layout import BUILT_IN, read_layout
from ingest.git.recipes import RecipeReader, Relations
from ingest.git.shell import read_shell

READERS = {name: RecipeReader(read_layout(path)) for name, path in BUILT_IN.items()}


def read(layout, text):
    return READERS[layout].read(text.encode(), with_relations=True)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_apkbuild(line_end):
    text = """# Maintainer: Ann Author <ann@example.org>
pkgname=demo
_ver=1-2
pkgver=${_ver/-/.}
pkgrel=3 # it's rebuilt
# depends="old"
depends="musl>=1.2 !other so:libz.so.1"
depends_dev="zlib-dev"
makedepends="
    $depends_dev
    $(guess)
    "
subpackages="$pkgname-dev lib$pkgname:libs:noarch"
provides="cmd:demo=$pkgver"
case "$CARCH" in
    x86) makedepends="$makedepends nasm"; pkgver=0 ;;
esac
[ -n "$BOOTSTRAP" ] || checkdepends=bats
libs() {
    depends="xz"
}
"""
    summary, relations = read("alpine", text.replace("\n", line_end))
    assert summary[:3] == ("1.2", "3", "Ann Author <ann@example.org>")
    assert relations == Relations(
        ["demo", "demo-dev", "libdemo"],
        ["cmd:demo"],
        ["musl", "so:libz.so.1", "xz"],
        ["bats", "nasm", "zlib-dev"],
        [],
        1,
    )


def test_template():
    summary, relations = read(
        "void",
        """version=1.0
revision=2
build_style=meson
makedepends="$(vopt_if ssl 'openssl-devel zlib-devel') $(vopt_if x "libX11-devel" tty)"
depends="virtual?awk base-1.0_1"
maintainer="Orphaned <orphan@voidlinux.org>"
build_options_default="ssl"
demo-devel_package() {
    depends="${sourcepkg}>=${version}_${revision}"
}
""",
    )
    assert summary[:3] == ("1.0", "2", "Orphaned <orphan@voidlinux.org>")
    assert relations[2:] == (
        *(["awk", "base"], ["meson", "openssl-devel", "tty", "zlib-devel"], ["libX11-devel"], 0),
    )


def test_pkgbuild():
    summary, relations = read(
        "pkgbuild",
        """_name=demo
pkgname=("${MINGW_PACKAGE_PREFIX}-${_name}"{,-docs})
pkgver=2
_shared=("${MINGW_PACKAGE_PREFIX}-zlib" # it's needed (really)
         'xz>=5')
depends=("${_shared[@]}")
makedepends=($([[ ${CARCH} == i686 ]] || echo "nasm"))
makedepends+=(git)
""",
    )
    assert summary[:3] == ("2", None, None)
    assert relations == Relations(
        ["mingw-w64-demo", "mingw-w64-demo-docs"],
        [],
        ["mingw-w64-zlib", "xz"],
        ["git", "nasm"],
        [],
        0,
    )


def test_portfile():
    summary, relations = read(
        "macports",
        """PortGroup cmake 1.1
github.setup ann demo 1.4 v
maintainers {ann @ann} openmaintainer
set tool gawk
subport demo-devel {
    revision 9
    depends_run port:py${python.version}-six port:p5.34-uri port:[pick one]
}
revision 1
depends_lib port:zlib \\
    path:lib/libssl.dylib:openssl ;# port:old
depends_lib-delete port:gone
if {$old} { depends_build-append bin:awk:${tool} }
foreach v {a b} {
    subport demo-${v} {}
}
variant x11 description {X} {
    depends_lib-append port:xorg
}
variant gui {
    depends_lib-append port:gtk3
}
default_variants +gui
""",
    )
    assert summary[:3] == ("1.4", "1", "{ann @ann} openmaintainer")
    assert relations == Relations(
        ["demo-a", "demo-b", "demo-devel"],
        [],
        ["gtk3", "openssl", "p5-uri", "py-six", "zlib"],
        ["cmake", "gawk"],
        ["xorg"],
        1,
    )


@pytest.mark.parametrize(
    ("layout", "text", "maintainer"),
    [
        ("alpine", "# Maintainer:\npkgver=1", "nobody"),
        ("alpine", "pkgver=1", "nobody"),
        ("alpine", 'maintainer="Ann <a@x.org>"', "Ann <a@x.org>"),
        ("alpine", 'maintainer="$elsewhere"', None),
        ("macports", "maintainers nomaintainer", "nomaintainer"),
        ("void", "version=1", None),
    ],
)
def test_only_a_layouts_own_convention_makes_an_orphan(layout, text, maintainer):
    assert read(layout, text)[0].maintainer == maintainer


def test_the_checksum_ignores_only_the_revision_and_the_maintainer():
    def checksum(text):
        return read("alpine", text)[0].body_checksum

    plain = checksum("pkgver=1\npkgrel=0\n")
    assert checksum("# Maintainer: Ann\npkgver=1\npkgrel=1\n") == plain
    assert checksum("pkgver=1\npkgrel=0\narch=all\n") != plain


@pytest.mark.parametrize(
    ("layout", "message", "tickets"),
    [
        ("alpine", "fixes #12, ref #13, see github.com/a/b/issues/14", ["12", "13"]),
        ("void", "Fixes: #12\nCloses: #13 [via git-merge-pr]", ["12"]),
        ("macports", "a: fix (#20001)\nCloses: https://trac.macports.org/ticket/5", ["5"]),
        ("macports", "a: fix build (#20001), see #20002", ["20001", "20002"]),
    ],
)
def test_tickets(layout, message, tickets):
    assert re.findall(read_layout(BUILT_IN[layout]).tickets, message, re.I | re.M) == tickets


def test_parameters_expand_as_in_bash():
    forms = [
        f"${{v{operator}{pattern}}}"
        for operator in ("#", "##", "%", "%%")
        for pattern in ("*.", ".*", "1", "[0-9]", "?", "x")
    ]
    forms += ["${v/./_}", "${v//./}", "${v/#1/a}", "${v/%c1/a}", "${v:2}", "${v:0:3}", "${v^^}"]
    forms += ["${u:-$v}", "${v:+set}", "a${v}b", "$v-$v"]
    script = "v=1.22.3rc1\n" + "".join(f'r{n}="{form}"\n' for n, form in enumerate(forms))
    names = [f"r{n}" for n in range(len(forms))]
    printing = "".join(f'echo "${name}"\n' for name in names)
    printed = subprocess.run(["bash", "-c", script + printing], capture_output=True, text=True)
    values = read_shell(script, set(names), set(), {})
    assert [values[name] for name in names] == printed.stdout.splitlines()


PIECES = st.sampled_from(
    [
        *"\n\"'`$(){}[]\\#%/:;,*? a1=²",
        *("\ndepends=", "\ndepends_lib ", "\npkgver=", "\nversion ", "\nset a ", "\na=", "${a"),
        *("vopt_if ", "echo ", "\nvariant a {", "\nsubport ", "\nforeach a "),
    ]
)


@given(st.sampled_from(sorted(READERS)), st.lists(PIECES, max_size=40).map("".join))
def test_any_text_gives_clean_names_and_one_summary(layout, text):
    summary, relations = read(layout, text)
    assert all(re.fullmatch(r"[^\s$\"'()]+", name) for names in relations[:5] for name in names)
    assert READERS[layout].read(text.encode(), with_relations=False) == (summary, None)


@pytest.mark.parametrize(
    ("layout", "text"),
    [
        ("alpine", "a=xx\n" + 'a="$a$a$a$a"\n' * 200 + "depends=$a"),
        ("alpine", "depends=(\n" * 20_000),
        ("alpine", 'depends="' + "$(" * 50_000),
        ("alpine", "depends=" + "${a" * 30_000),
        ("alpine", "depends=" + "{a,b}" * 10_000),
        ("alpine", "a " * 100_000 + "="),
        ("macports", "set a {x y}\n" + "set a $a$a $a$a\n" * 200 + "depends_lib $a"),
        ("macports", "variant a {\n" * 20_000),
        ("macports", "depends_lib " + "[" * 100_000),
        ("macports", "{depends_" * 20_000),
    ],
    ids=range(10),
)
def test_a_malformed_recipe_takes_little_time(layout, text):
    started = time.process_time()
    read(layout, text)
    assert time.process_time() - started < 2
