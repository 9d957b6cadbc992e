"""The packages that CPack makes, and the installed documentation."""

import re

from harness import LINUX, SOURCE, cases, plain_build, sh, tool
from test_adoption import KINDS, build_with_cmake, check, core_in, installed, project

SYSTEMS = LINUX


def check_prefix(w, prefix):
    check(w, build_with_cmake(project(w, "find_package"), f"-DCMAKE_PREFIX_PATH={prefix}"), core_in(prefix))
    assert sh(prefix / "bin" / "dynrtc-doctor", "--version").startswith("dynrtc-doctor ")


def pack(w, generator, kind, pattern):
    sh(tool("cpack"), "-G", generator, "-B", w.folder("/out"), cwd=plain_build(kind))
    return next(w.host("/out").glob(pattern))


def test_tar(w):
    sh("tar", "-xf", pack(w, "TGZ", "static", "*.tar.gz"), "-C", w.folder("/unpacked"))
    check_prefix(w, next(w.host("/unpacked").iterdir()))


@cases(KINDS)
def test_deb(w, kind):
    tool("dpkg-shlibdeps")
    package = pack(w, "DEB", kind, "*.deb")
    assert sh("dpkg-deb", "--field", package, "Depends").split()[0] == "libc6"
    sh("dpkg-deb", "--raw-extract", package, w.host("/unpacked"))
    assert w.host("/unpacked/usr/share/doc/dynrtc/copyright").read_text() == (SOURCE / "LICENSE").read_text()
    assert w.host("/unpacked/usr/share/man/man1/dynrtc-doctor.1.gz").is_file()
    if kind == "shared":
        assert re.fullmatch(r"libdynrtc 0 dynrtc \(>= [\d.]+\)\n", w.host("/unpacked/DEBIAN/shlibs").read_text())
    check_prefix(w, w.host("/unpacked/usr"))
    sh(tool("lintian"), "--fail-on", "error", package)


def test_every_link_of_the_installed_manual_resolves(w):
    pages = list(installed(w, "static").glob("share/doc/dynrtc/**/*.md"))
    assert len(pages) == len(list(SOURCE.glob("docs/*.md"))) + 2
    links = [page.parent / path for page in pages for path in re.findall(r"\]\((?!http)([^)#]+)", page.read_text())]
    assert links
    assert not [link for link in links if not link.exists()]


def test_the_man_page_has_the_options_and_variables_of_the_help(w):
    prefix, names = installed(w, "static"), re.compile(r"--[a-z-]+|DYNRTC_\w+")
    page = (prefix / "share" / "man" / "man1" / "dynrtc-doctor.1").read_text().replace("\\-", "-")
    assert set(names.findall(page)) == set(names.findall(sh(prefix / "bin" / "dynrtc-doctor", "--help")))
