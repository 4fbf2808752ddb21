"""Checks `limpet hooks` on a folder of templates against their real engine.

An engine in tests/hooks/engines reads paths on standard input. Beside each it writes PATH.error if
it does not compile, PATH.tree with its syntax tree less the hooks, PATH.unhooked with the elements
that have none, and PATH.outputN for each stand-in context with which it renders.
"""

import re
import shutil
import subprocess
import sys
from collections import Counter
from html.parser import HTMLParser
from pathlib import Path

ENGINES = Path(__file__).resolve().parent.parent / "hooks/engines"
HOOK = re.compile(r"""(?:\r?\n[ \t]*| )data-x-test-(?:hook|tpl)-\w+(?:=""|='')?""")


def engine_command(engine):
    if engine in ("django", "jinja"):
        return [sys.executable, ENGINES / "run.py", engine]
    if engine in ("twig", "smarty"):
        return ["php", ENGINES / "run.php", engine]
    if engine == "freemarker":
        return ["java", ENGINES / "Run.java"]
    return ["node", ENGINES / "run.cjs", engine]


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder): path.read_bytes() for path in files}


class HookCounter(HTMLParser):
    count = 0

    def handle_starttag(self, _, attributes):
        self.count += sum(bool(HOOK.fullmatch(f" {name}")) and not v for name, v in attributes)

    def handle_data(self, text):
        """A template may be included in a script's string, and become elements later."""
        self.count += len(HOOK.findall(text)) if self.cdata_elem == "script" else 0


def differs_only_by_hooks(before, after):
    """A hook came with its line, or with one space after a line break that the template wrote."""
    pattern, done = "", 0
    for hook in HOOK.finditer(after):
        gap = hook[0].partition("data-")[0]
        pattern += re.escape(after[done : hook.start()])
        pattern += f"(?:{re.escape(gap[:-1])})?" if gap.endswith(" ") else ""
        done = hook.end()
    return re.fullmatch(pattern + re.escape(after[done:]), before)


def output_fault(before, after):
    if not differs_only_by_hooks(before, after):
        return "the output differs by more than hooks"
    counter = HookCounter()
    counter.feed(after)
    return counter.count != after.count("x-test-") and "a hook is not an empty attribute"


def compare(before, after, counts):
    """Yields the faults of one template."""

    def read(path, suffix):
        result = Path(f"{path}.{suffix}")
        return result.read_text(errors="replace") if result.exists() else None

    if read(before, "error") is not None:
        counts["never compiled"] += 1
        return
    if read(after, "error") is not None:
        yield f"no longer compiles: {read(after, 'error')}"
        return
    counts["compiled"] += 1
    counts["same tree"] += read(before, "tree") is not None
    if read(before, "tree") != read(after, "tree"):
        yield "the syntax tree differs by more than hooks"
    counts.update(f"<{name}>" for name in (read(after, "unhooked") or "").split())
    outputs = [(read(before, f"output{n}"), read(after, f"output{n}")) for n in (0, 1)]
    counts["rendered"] += any(new and "x-test-" in new for _, new in outputs)
    for old, new in outputs:
        if (old is None) != (new is None):
            yield "only one of the two renders"
        elif old is not None and (fault := output_fault(old, new)):
            yield fault


def round_trip(limpet, source, patterns_by_engine, scratch):
    """Returns the counts and the faults. limpet is told no dialect."""
    plain, hooked, stripped = (scratch / name for name in ("plain", "hooked", "stripped"))
    templates = {
        engine: sorted(path.relative_to(source) for path in source.glob(pattern) if path.is_file())
        for engine, pattern in patterns_by_engine.items()
    }
    for folder in plain, hooked:
        shutil.copytree(source, folder, symlinks=True)

    def hooks(action, folder):
        named = [folder / path for paths in templates.values() for path in paths]
        command = [limpet, "hooks", action, folder, *named]
        return subprocess.run(command, capture_output=True, text=True)

    faults = []
    first = hooks("inject", hooked)
    once = contents(hooked)
    if first.returncode or hooks("inject", hooked).returncode or contents(hooked) != once:
        faults.append(f"a run failed, or the second one changed something: {first.stderr}")
    if hooks("check", hooked).returncode:
        faults.append("check fails after inject")
    shutil.copytree(hooked, stripped, symlinks=True)
    if hooks("strip", stripped).returncode or contents(stripped) != contents(source):
        faults.append("strip does not restore every byte")

    counts = Counter()
    for engine, paths in templates.items():
        for folder in plain, hooked:
            listing = "".join(f"{path}\n" for path in paths)
            subprocess.run(engine_command(engine), cwd=folder, input=listing, text=True, check=True)
        for path in paths:
            counts["templates"] += 1
            counts["hooks"] += once[path].count(b"data-x-test-")
            counts["skipped"] += first.stderr.count(f"{hooked / path}:")
            faults += [f"{path}: {fault}" for fault in compare(plain / path, hooked / path, counts)]
    return counts, faults
