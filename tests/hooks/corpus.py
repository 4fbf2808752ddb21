"""The second half of bench/hooks/corpus: checks each package, and prints a table."""

import json
import shutil
import sys
from pathlib import Path

from support.round_trip import round_trip

PACKAGES = {
    "python3-django": {"django": "**/templates/**/*.html", "jinja": "**/jinja2/**/*.html"},
    "sphinx-common": {"jinja": "**/*.html"},
    "phpmyadmin": {"twig": "**/*.twig", "html": "**/*.html"},
    "postfixadmin": {"smarty": "**/*.tpl"},
    "element-ui": {"vue2": "**/*.vue"},
    "primevue": {"vue": "**/*.vue"},
    "carbon-components-svelte": {"svelte": "**/*.svelte"},
    "ra-ui-materialui": {"tsx": "src/**/*.tsx"},
    "typedoc-default-themes": {"handlebars": "**/*.hbs"},
    "ember-bootstrap": {"ember": "**/*.hbs"},
    "keycloakify": {"freemarker": "res/**/*.ftl", "tsx": "src/**/*.tsx"},
    "primeng": {"angular": "sources/*"},
    "material": {"angular": "sources/*"},
}
COLUMNS = ["templates", "hooks", "skipped", "compiled", "same tree", "rendered"]


def unpack_angular_sources(package):
    """Angular libraries ship their components' source only inside source maps."""
    (package / "sources").mkdir(exist_ok=True)
    for path in package.glob("fesm2022/*.map"):
        source_map = json.loads(path.read_text())
        for name, text in zip(source_map["sources"], source_map["sourcesContent"], strict=True):
            if name.endswith(".html") or ("@Component(" in text and "template:" in text):
                (package / "sources" / "-".join(Path(name).parts[-2:])).write_text(text)


def main(limpet, folder, *only):
    folder = Path(folder)
    jobs = [(name, folder / "packages" / name, engines) for name, engines in PACKAGES.items()]
    for case in sorted((Path(__file__).parent / "cases").iterdir()):
        jobs.append((f"cases/{case.name}", case, {case.name: "*"}))
    print("| Package | " + " | ".join(map(str.capitalize, COLUMNS)) + " | Faults |")
    print("|---|" + "--:|" * (len(COLUMNS) + 1))
    failed = False
    for name, source, engines in jobs:
        if only and name not in only:
            continue
        if engines == {"angular": "sources/*"}:
            unpack_angular_sources(source)
        scratch = folder / "runs" / name
        shutil.rmtree(scratch, ignore_errors=True)
        counts, faults = round_trip(limpet, source, engines, scratch)
        cells = [name, *(f"{counts[column]:,}" for column in COLUMNS), str(len(faults))]
        print(f"| {' | '.join(cells)} |", flush=True)
        if unhooked := " ".join(key for key in sorted(counts) if key[0] == "<" and key.islower()):
            print(f"{name}: without a hook: {unhooked}", file=sys.stderr)
        for fault in faults:
            print(f"{name}: {fault}", file=sys.stderr)
        failed |= bool(faults) or not counts["compiled"]
    return failed


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
