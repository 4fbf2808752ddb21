"""Attributes against OCR, on banners drawn from the headings of a site's pages.

Half of the banners lead to another page, and half of each kind have alt text. Needs Pillow.
"""

import argparse
import html
import random
import re
import shutil
import tempfile
from pathlib import Path

from drift import ablation_row
from link_runs import check, percent, print_table
from PIL import Image, ImageDraw, ImageFont

CUES = {
    "SemLink, no image text": ["anchor", "side"],
    "SemLink, attributes": ["anchor", "side", "attributes"],
    "SemLink, OCR": ["anchor", "side", "ocr"],
    "SemLink, both": ["anchor", "side", "attributes", "ocr"],
}


def draw(text: str, path: Path, chance: random.Random) -> None:
    face = chance.choice(["DejaVuSans.ttf", "DejaVuSans-Bold.ttf", "DejaVuSerif.ttf"])
    font = ImageFont.truetype(face, chance.randrange(18, 40))
    dark, light = (tuple(chance.randrange(low, low + 90) for _ in "rgb") for low in (0, 165))
    ink, paper = chance.choice([(dark, light), (light, dark)])
    picture = Image.new("RGB", (int(font.getlength(text)) + 60, 90), paper)
    ImageDraw.Draw(picture).text((30, 25), text, ink, font)
    picture.save(path, quality=60)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", type=Path)
    parser.add_argument("--banners", type=int, default=80)
    options = parser.parse_args()
    chance = random.Random(1)
    titles = {
        page: html.unescape(found[1]).strip()
        for page in sorted(options.site.rglob("*.html"))
        if (
            found := re.search(r"<title>[^A-Za-z<]*([^<]{8,50})<", page.read_text(errors="replace"))
        )
    }
    pages = chance.sample(list(titles), options.banners)
    drifted = [number % 2 == 1 for number in range(len(pages))]
    with tempfile.TemporaryDirectory() as name:
        folder, anchors = Path(name), []
        for number, page in enumerate(pages):
            shutil.copy(pages[number - 1] if drifted[number] else page, folder / f"{number}.html")
            draw(titles[page], folder / f"{number}.jpg", chance)
            alt = html.escape(titles[page]) if number % 4 < 2 else ""
            anchors.append(f'<a href="{number}.html"><img src="{number}.jpg" alt="{alt}"></a>')
        (folder / "banners.html").write_text("".join(anchors))
        runs = [
            [link for link in check(*flags, "banners.html", cwd=folder) if "html" in link["href"]]
            for flags in (["--method=semlink"], ["--no-ocr"], [])
        ]
    rows = [ablation_row(*row, runs[0], drifted) for row in CUES.items()]
    for name, links in (("default, attributes", runs[1]), ("default, both", runs[2])):
        flagged = [link["status"] in ("drift", "suspect") for link in links]
        rows.append([name, percent(flagged[1::2]), percent(flagged[::2]), ""])
    print_table(["Banners", "Drift caught", "Good flagged", "F1"], rows)


if __name__ == "__main__":
    main()
