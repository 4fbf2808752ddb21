"""What is said of the links between the pages of sites that are in good order."""

import argparse
from pathlib import Path

from link_runs import check, percent, print_table


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sites", type=Path, nargs="+")
    rows = []
    for site in parser.parse_args().sites:
        links = [
            link
            for link in check(".", cwd=site)
            if link["status"] not in ("broken", "excluded")
            and (link["text"] or link["status"] != "ok")  # Not <link rel=next> and the like.
            and (target := link["url"].partition("#")[0]).endswith(".html")
            and target != (site.resolve() / link["source"]).as_uri()
        ]
        drifted = [link["status"] == "drift" for link in links]
        unverified = [link["status"] == "unverified" for link in links]
        rows.append([site.name, len(links), sum(drifted), percent(drifted, 3), percent(unverified)])
        for link in links:
            if link["status"] == "drift":
                print(f"{site.name}/{link['source']}: {link['href']}: {link['reason']}")
    print_table(["Site", "Links", "Called drift", "Share", "Unverified"], rows)


if __name__ == "__main__":
    main()
