"""Gathers the libraries that a portable limpet holds, and their licences and sources."""

from __future__ import annotations

import shutil
from pathlib import Path

import icu_data
from debian_archive import RELEASE, Archive, Package

# Debian's static builds, each with the package that has its copyright file.
PREBUILT = {
    "libbrotli-dev": "libbrotli-dev",
    "libgcc-12-dev": "gcc-12-base",
    "libglib2.0-dev": "libglib2.0-dev",
    "libgumbo-dev": "libgumbo-dev",
    "libicu-dev": "libicu-dev",
    "libidn2-dev": "libidn2-0",
    "libjson-c-dev": "libjson-c5",
    "libnghttp2-dev": "libnghttp2-dev",
    "libpcre2-dev": "libpcre2-dev",
    "libpsl-dev": "libpsl-dev",
    "libsqlite3-dev": "libsqlite3-dev",
    "libssl-dev": "libssl-dev",
    "libstdc++-12-dev": "gcc-12-base",
    "libstemmer-dev": "libstemmer0d",
    "libunistring-dev": "libunistring-dev",
    "libzstd-dev": "libzstd-dev",
    "zlib1g-dev": "zlib1g-dev",
}
# Debian's curl brings LDAP and Kerberos, its libmicrohttpd GnuTLS, and md4c has no static build.
COMPILED = {"curl": "debian/copyright", "libmicrohttpd": "debian/copyright", "md4c": "LICENSE.md"}
UNPATCHED = ["md4c"]
UNDER_LGPL = ["glib2.0", "libidn2", "libmicrohttpd", "libunistring"]
# Debian's copyright files point to these texts, and do not hold them.
LICENCE_TEXTS = ["Apache-2.0", "GPL-2", "GPL-3", "LGPL-2", "LGPL-2.1", "LGPL-3", "MPL-1.1"]

INTRODUCTION = """\
This program holds the libraries below, from Debian {release}, and parts of Zig's run-time library
(MIT) and of LLVM's libunwind (Apache 2.0 with LLVM exceptions).

{lgpl} are under the GNU Lesser General Public License.
You may change them, link limpet with your own versions, and reverse engineer it to debug those.
limpet-VERSION-sources.tar, which comes with this package, has their sources and limpet's.
docs/packaging.md in limpet's source says how to link again.

{versions}
"""


def write_notices(folder: Path, prebuilt: list[Package], compiled: list[Package]) -> None:
    docs, texts = folder / "usr/share/doc", folder / "usr/share/common-licenses"
    files = {each.source: docs / PREBUILT[each.name] / "copyright" for each in prebuilt}
    files |= {each.source: folder / each.name / COMPILED[each.name] for each in compiled}
    files |= {name: texts / name for name in LICENCE_TEXTS}
    versions = sorted({f"    {each.source} {each.version}" for each in prebuilt + compiled})
    notices = INTRODUCTION.format(
        release=RELEASE, lgpl=", ".join(UNDER_LGPL), versions="\n".join(versions)
    ).encode()
    for name, path in files.items():
        notices += f"\n{f' {name} ':=^80}\n\n".encode() + path.read_bytes()
    (folder / "NOTICES").write_bytes(notices)


def gather(archive: Archive, architecture: str, folder: Path) -> None:
    """Leaves the folder alone until Debian has a newer version, so a changed library stays."""
    names = dict.fromkeys([*PREBUILT, *PREBUILT.values(), "base-files"])
    binaries, compiled = archive.binaries(architecture, names), archive.sources(COMPILED)
    stamp = folder / "versions"
    versions = "".join(f"{each.name} {each.version}\n" for each in binaries + compiled)
    versions += f"{icu_data.NEEDED.pattern}\n"
    if stamp.exists() and stamp.read_text() == versions:
        return
    shutil.rmtree(folder, ignore_errors=True)
    for package in binaries:
        archive.unpack_binary(package, folder)
    for package in compiled:
        wanted = package.as_released_upstream() if package.name in UNPATCHED else package
        archive.unpack_source(wanted, folder / package.name)
    whole = next(folder.rglob("libicudata.a"))
    (folder / "icu.dat").write_bytes(icu_data.trim(whole.read_bytes()))
    write_notices(folder, [each for each in binaries if each.name in PREBUILT], compiled)
    stamp.write_text(versions)
