import re
from pathlib import Path

import pytest
from support.git import git
from support.round_trip import round_trip

CASES = Path(__file__).parent / "cases"
HOOK = r"data-x-test-(?:hook|tpl)-\w+"


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


# bench/hooks/corpus runs the other cases too, with engines that are too heavy to install here.
@pytest.mark.slow
@pytest.mark.parametrize(
    ("engine", "hooks"),
    {"html": 6, "django": 6, "jinja": 4, "handlebars": 3, "vue": 5, "svelte": 2, "tsx": 3}.items(),
)
def test_the_real_engine_sees_only_hooks(build, tmp_path, engine, hooks):
    counts, faults = round_trip(build / "limpet", CASES / engine, {engine: "*"}, tmp_path)
    assert faults == []
    assert (counts["compiled"], counts["hooks"]) == (1, hooks)
    assert counts["same tree" if engine == "html" else "rendered"] == 1


@pytest.mark.parametrize(
    "saved", [lambda b: b, lambda b: b"\xef\xbb\xbf" + b.replace(b"\n", b"\r\n")]
)
def test_every_dialect_is_patched_and_restored(limpet, tmp_path, saved):
    files = {
        tmp_path / f"{path.parent.name} {path.name}": saved(path.read_bytes())
        for path in CASES.glob("*/*")
    }
    for path, text in files.items():
        path.write_bytes(text)
    assert limpet("hooks", "check", ".").returncode == 1
    patch = limpet("hooks", "inject", "--dry-run", tmp_path, text=False).stdout
    assert all(path.read_bytes() == text for path, text in files.items())

    git(tmp_path, "apply", input=patch)
    assert sum(path.read_bytes().count(b"x-test-") for path in files) == 48
    assert limpet("hooks", "check", ".").returncode == 0
    assert limpet("hooks", "inject", "--dry-run", ".").stdout == ""
    assert limpet("hooks", "strip", ".").returncode == 0
    assert all(path.read_bytes() == text for path, text in files.items())


def test_numbers_go_on_from_the_highest(limpet, tmp_path):
    write(tmp_path, {"a.html": "<p><b></b></p>", "b.html": "<p x12-x-test-tpl-7><i>"})
    limpet("hooks", "inject", "--numbered", ".")
    assert (
        tmp_path / "a.html"
    ).read_text() == "<p data-x-test-tpl-8><b data-x-test-hook-9></b></p>"
    assert (tmp_path / "b.html").read_text() == "<p x12-x-test-tpl-7><i data-x-test-hook-10>"


@pytest.mark.parametrize(
    ("name", "hooked"),
    [
        ("a.html", "<a\r\n\thref=a«\r\n\tHOOK»\r\n>"),
        ("a.html", "<a href=a\n   id=b«\n   HOOK»>"),
        ("a.html", "<a\n  href=a id=b« HOOK»>"),
        ("a.html", "<a\n  href='http://a'« HOOK»>"),
        ("a.twig", "<a\n  b«\n  HOOK»\n  {% if c %}d{% endif %}\n>"),
        ("a.jsx", 'x = <a\n  b={() => {\n  }}«\n  HOOK=""»\n/>'),
        ("a.jsx", "x = <a\n  b='c'«\n  HOOK=''» />"),
        ("a.jsx", 'x = <a\n  b« HOOK=""» // c\n/>'),
        ("a.vue", '<template><a«\n  HOOK»\n  @click="b"\n/></template>'),
        ("a.vue", '<template><a v-once id="a"« HOOK» v-html="b"/></template>'),
    ],
)
def test_a_hook_follows_its_tags_layout(limpet, tmp_path, name, hooked):
    plain = re.sub("«[^»]*»", "", hooked).encode()
    (tmp_path / name).write_bytes(plain)
    limpet("hooks", "inject", name)
    written = re.sub(HOOK, "HOOK", (tmp_path / name).read_bytes().decode())
    assert written == re.sub("[«»]", "", hooked)
    limpet("hooks", "strip", name)
    assert (tmp_path / name).read_bytes() == plain


def test_two_branches_do_not_pick_the_same_ids(limpet, tmp_path):
    write(tmp_path, {"a.html": "<br>" * 50})
    names = [re.findall(HOOK, limpet("hooks", "inject", "--dry-run", ".").stdout) for _ in "ab"]
    assert len({*names[0], *names[1]}) == 100


def test_the_older_line_keeps_a_copied_hook(limpet, tmp_path):
    original = "<a href=/old x-test-hook-1></a>\n"
    write(tmp_path, {"z.html": original})
    git(tmp_path, "init", "-q")
    git(tmp_path, "add", ".")
    git(tmp_path, "commit", "-qm", "a")
    write(tmp_path, {"a.html": original, "z.html": original.replace("old", "new") + original})

    result = limpet("hooks", "check", ".")
    assert result.returncode == 1
    assert result.stdout.splitlines() == [
        "a.html:1: duplicate hook x-test-hook-1, also at z.html:2",
        "z.html:1: duplicate hook x-test-hook-1, also at z.html:2",
    ]
    limpet("hooks", "inject", ".")
    assert (tmp_path / "z.html").read_text().endswith(original)
    assert limpet("hooks", "check", ".").returncode == 0


def test_missing_and_skipped_tags_are_named(limpet, tmp_path):
    write(tmp_path, {"a.html": "<p i18n>\n<b>a</b></p>"})
    result = limpet("hooks", "check", "a.html")
    assert result.stdout == "a.html:1: missing hook on <p>\n"
    assert "a.html:2: skipped: it is part of a translated message" in result.stderr


def test_a_folder_search_keeps_to_the_project(limpet, tmp_path):
    others = ["node_modules/a.html", ".cache/a.html", "dist/a.html", "é t/a.html", "old/a.html"]
    write(tmp_path, dict.fromkeys([*others, "src/a.html", "a.txt"], "<p>"))
    write(tmp_path, {".gitignore": "dist/\né t\n", "a.test.jsx": "x = <p/>"})
    (tmp_path / "link.html").symlink_to("dist/a.html")
    git(tmp_path, "init", "-q")
    result = limpet("hooks", "check", "--exclude", "old/", ".", "src/a.html")
    assert result.stdout == "src/a.html:1: missing hook on <p>\n"


def test_the_flag_overrides_the_dialect(limpet, tmp_path):
    write(tmp_path, {"a.html": "<my-card>", "a.js": "'<b>'", "a.inc": "<p>"})
    assert limpet("hooks", "check", "a.html").returncode == 1
    assert limpet("hooks", "check", "--dialect", "vue", ".").returncode == 0
    assert "give --dialect" in limpet("hooks", "check", "a.inc").stderr
    assert limpet("hooks", "check", "--dialect", "Django", "a.inc").returncode == 1


def test_a_write_keeps_the_mode_and_the_link(limpet, tmp_path):
    write(tmp_path, {"a.html": "<p>"})
    (tmp_path / "a.html").chmod(0o751)
    (tmp_path / "link.html").symlink_to("a.html")
    assert limpet("hooks", "inject", "link.html", "a.html").returncode == 0
    assert re.fullmatch(f"<p {HOOK}>", (tmp_path / "a.html").read_text())
    assert (tmp_path / "a.html").stat().st_mode & 0o777 == 0o751
    assert (tmp_path / "link.html").is_symlink()


def test_a_file_that_cannot_be_replaced_is_named(limpet, tmp_path):
    longest = "n" * 250 + ".html"  # leaves no room for a temporary name
    write(tmp_path, {longest: "<p>", "z.html": "<p>"})
    result = limpet("hooks", "inject", ".")
    assert (result.returncode, "cannot write nnn" in result.stderr) == (2, True)
    assert (tmp_path / longest).read_text() == "<p>"
    assert (tmp_path / "z.html").read_text() == "<p>"


def test_utf16_is_left_alone_with_the_cause(limpet, tmp_path):
    (tmp_path / "a.html").write_text("<p>", "utf-16")
    assert "save it as UTF-8" in limpet("hooks", "inject", ".").stderr
    assert (tmp_path / "a.html").read_text("utf-16") == "<p>"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["inject", "a.html", "missing.html"], "cannot read missing.html"),
        (["inject", "--dialect=pug", "a.html"], "no dialect 'pug'"),
        (["add", "a.html"], "inject, check or strip"),
        (["inject"], "files or folders"),
        (["check", "empty"], "no templates in empty"),
    ],
)
def test_a_bad_call_changes_nothing(limpet, tmp_path, arguments, message):
    write(tmp_path, {"a.html": "<p>", "empty/a.txt": ""})
    result = limpet("hooks", *arguments)
    assert (result.returncode, message in result.stderr) == (2, True)
    assert (tmp_path / "a.html").read_text() == "<p>"
