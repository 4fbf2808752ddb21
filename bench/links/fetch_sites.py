"""Unpacks the sites of sites.txt from Debian's packages into FOLDER/USE/NAME.

Needs mandoc and yelp-tools, which turn manual pages and GNOME's help into HTML.
"""

import argparse
import gzip
import re
import shutil
import subprocess
from pathlib import Path


def unpack(packages: set[str], folder: Path) -> None:
    missing = [package for package in packages if not (folder / package).exists()]
    if missing:
        subprocess.run(["apt-get", "download", "-qq", *missing], cwd=folder, check=True)
    for package in missing:
        archive = next(folder.glob(f"{package}_*.deb"))
        subprocess.run(["dpkg-deb", "--extract", archive, folder / package], check=True)
        archive.unlink()


def copy(source: Path, site: Path) -> None:
    shutil.copytree(source, site, symlinks=True, dirs_exist_ok=True)


def yelp(source: Path, site: Path) -> None:
    book = source / "index.docbook"
    command = ["yelp-build", "html", "-o", str(site), str(book if book.exists() else source)]
    subprocess.run(command, capture_output=True, check=False)  # It fails over missing pictures.


def split(source: Path, site: Path) -> None:
    """Gives each section of a one-page manual its own page."""
    for manual in sorted(source.glob("*.html")):
        parts = re.split(r"(?=<h[234][ >])", manual.read_text())
        names = [f"{manual.stem}-{number}.html" for number in range(len(parts))]
        page_of = {
            found: name
            for name, part in zip(names, parts, strict=True)
            for found in re.findall(r'\b(?:id|name)="([^"]+)"', part)
        }
        for name, part in zip(names, parts, strict=True):
            pieces = re.split(rf'(?<=href=")(?:{re.escape(manual.name)})?#([^"]+)', part)
            pieces[1::2] = [f"{page_of.get(found, '')}#{found}" for found in pieces[1::2]]
            (site / name).write_text("".join(pieces))


def man(source: Path, site: Path) -> None:
    """Renders manual pages, links their cross-references, and lists them as whatis does."""
    entries = []
    for page in sorted(source.glob("man?/*.gz")):
        if page.is_symlink():
            continue
        text = gzip.decompress(page.read_bytes())
        command = ["mandoc", "-Thtml", "-Kutf-8"]
        html = subprocess.run(command, input=text, capture_output=True).stdout.decode()
        html = re.sub(
            r"(?<=[\s>])(?:<[bi]>)?([a-z][\w.-]+)(?:</[bi]>)? ?\((\d)\)",
            r'<a href="\1.\2.html">\1(\2)</a>',
            html,
        )
        (site / f"{page.stem}.html").write_text(html)
        if summary := re.search(r'<p class="Pp">[^<]*?\s(?:-+|&#x2014;)\s([^<]+)</p>', html):
            entries.append(f'<li><a href="{page.stem}.html">{summary[1]}</a>')
    (site / "index.html").write_text("<title>手册页</title><ul>" + "\n".join(entries))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("uses", nargs="*", help="such as check or speed; all by default")
    options = parser.parse_args()
    folder = options.folder.resolve()
    (folder / "packages").mkdir(parents=True, exist_ok=True)
    makers = {"copy": copy, "yelp": yelp, "split": split, "man": man}
    lines = Path(__file__).with_name("sites.txt").read_text().splitlines()
    rows = [line.split() for line in lines if not line.startswith("#")]
    rows = [row for row in rows if row[0] in options.uses or not options.uses]
    unpack({row[2] for row in rows}, folder / "packages")
    for use, name, package, path, maker in rows:
        site = folder / use / name
        if not site.exists():
            site.mkdir(parents=True)
            makers[maker](folder / "packages" / package / path, site)


if __name__ == "__main__":
    main()
