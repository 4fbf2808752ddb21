"""Usage: PYTHONPATH=tests python bench/locator_agreement.py PAGE...

Counts the generated locators on which limpet and Chromium disagree, on saved pages."""

import random
import sys
from pathlib import Path

from support.browser import open_browser
from support.locator_oracle import ASK, DESCRIBE, Maker, ask_limpet, disagreements

BUILD = Path(__file__).parent.parent / "build"


def main() -> int:
    total = found = wrong = 0
    with open_browser() as browser:
        browser.set_script_timeout(300)
        for seed, page in enumerate(map(Path, sys.argv[1:])):
            browser.get(page.resolve().as_uri())
            requests = Maker(browser.execute_script(DESCRIBE), random.Random(seed)).requests(250)
            theirs = browser.execute_script(ASK, requests)
            differences = disagreements(requests, ask_limpet(BUILD, page, requests), theirs)
            for difference in differences:
                print(page, *(str(part)[:200] for part in difference))
            total += len(requests)
            found += sum(isinstance(answer, list) and len(answer) > 0 for answer in theirs)
            wrong += len(differences)
    print(f"{total} locators, {found} of which find something; {wrong} disagree")
    return int(wrong > 0)


if __name__ == "__main__":
    sys.exit(main())
