"""Speed and memory: beside lychee on a site, and on made-up sites of growing size."""

import argparse
import json
import random
import tempfile
from collections import Counter
from pathlib import Path

from link_runs import LIMPET, Run, check, measure, print_table


def run_limpet(*arguments: object) -> Run:
    return measure([LIMPET, "links", "--offline", *arguments])


def link_count(run: Run) -> int:
    return int(run.output.splitlines()[-1].split()[0])


def row(name: str, links: int, run: Run) -> list[object]:
    times = [f"{run.cpu_s:.1f}", f"{run.wall_s:.1f}", f"{links / run.cpu_s:,.0f}"]
    return [name, f"{links:,}", *times, f"{run.peak_mb:.0f}"]


def make_site(folder: Path, links: int) -> None:
    """Pages of 400 words with 50 links. A fifth of the links do not name their target's heading."""
    chance = random.Random(1)
    words = ["".join(chance.choices("abcdefghilmnoprstu", k=6)) for _ in range(20000)]
    pages = [chance.choices(words, k=400) for _ in range(links // 50)]
    for number, own in enumerate(pages):
        body = []
        for start in range(0, 400, 8):
            target = chance.randrange(len(pages))
            said = pages[target][:3] if start % 40 else pages[target][:6]
            link = f'<a href="{target}.html">{" ".join(said)}</a>'
            body.append(f"<p>{' '.join(own[start : start + 8])} {link}</p>")
        title = " ".join(own[:3])
        html = f"<title>{title}</title><h1>{title}</h1>{''.join(body)}"
        (folder / f"{number}.html").write_text(html)


def print_disagreements(site: Path, report: bytes) -> None:
    theirs = {
        (source, error["url"])
        for source, errors in json.loads(report)["error_map"].items()
        for error in errors
    }
    links = check("--method=none", site)
    ours = {(link["source"], link["url"]) for link in links if link["status"] == "broken"}
    print(f"Broken for both, as distinct pairs of page and URL: {len(ours & theirs)}")
    for name, only in (("limpet", ours - theirs), ("lychee", theirs - ours)):
        print(f"Only {name}: {len(only)}", Counter(url for _, url in only).most_common(8))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--site", type=Path, action="append", default=[])
    parser.add_argument("--lychee", type=Path, help="the program, to run on each site too")
    parser.add_argument("--links", type=int, action="append", default=[], help="in a made-up site")
    options = parser.parse_args()
    rows, reports = [], {}
    for site in map(Path.resolve, options.site):
        run = run_limpet(site)
        rows.append(row(f"limpet, {site.name}", link_count(run), run))
        if options.lychee:
            flags = ["--offline", "--no-progress", "--include-fragments", "--format=json"]
            run = measure([options.lychee, *flags, "--root-dir", site, site])
            rows.append(row(f"lychee, {site.name}", json.loads(run.output)["total"], run))
            reports[site] = run.output
    for links in options.links:
        with tempfile.TemporaryDirectory() as folder:
            make_site(Path(folder), links)
            run = run_limpet(folder)
            rows.append(row("limpet, made up", link_count(run), run))
    print_table(["Work", "Links", "CPU s", "Wall s", "Links a CPU second", "Peak MB"], rows)
    # Last, since a child's peak memory starts at this program's.
    for site, report in reports.items():
        print_disagreements(site, report)


if __name__ == "__main__":
    main()
