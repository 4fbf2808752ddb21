"""What a project needs to move to limpet: its settings, its known findings, reports and fixes."""

import json

import pytest
from support.articles import TEA, redirect
from support.git import git

NOTES = "# Notes\n\n## Storing the leaves\n\nKeep them dry.\n"


@pytest.mark.parametrize("start, ending", [("", "\n"), ("\ufeff", "\r\n")])
def test_lychee_s_settings_are_read_or_named(limpet, write, start, ending):
    write("a.md", "[one](gone.md) [two](lost.md)")
    lines = [
        "offline = true",
        "exclude = [",
        "  'gone\\.md',  # moved",
        "]",
        "require_https = true",
    ]
    write("lychee.toml", start + ending.join(lines))
    result = limpet("links", "a.md", "--no-progress", "--include-fragments", "--include-mail")
    assert "lost.md" in result.stdout and "gone.md" not in result.stdout
    assert "require_https" in result.stderr and "--include-mail" in result.stderr
    write("lychee.toml", "\nexclude = ['open")
    result = limpet("links", "a.md")
    assert result.returncode == 2 and "lychee.toml:2" in result.stderr


def test_reports_for_other_tools(limpet, write):
    write("a.md", "# A\n\n[one, 100%](gone.md)\n")
    as_lychee = json.loads(limpet("links", "-f", "json", "a.md").stdout)
    assert (as_lychee["total"], as_lychee["errors"], list(as_lychee["error_map"])) == (
        1,
        1,
        ["a.md"],
    )
    assert limpet("links", "-f", "github", "a.md").stdout.startswith("::error file=a.md,line=3")
    (finding,) = json.loads(limpet("links", "-f", "sarif", "a.md").stdout)["runs"][0]["results"]
    assert finding["locations"][0]["physicalLocation"]["region"]["startLine"] == 3


def test_a_baseline_lets_known_findings_pass_and_no_others(limpet, write, tmp_path):
    write("a.md", "[one](gone.md)\n")
    write("b.md", "[two](lost.md)\n")
    assert limpet("links", ".", "--update-baseline").returncode == 0
    write("a.md", "A new line.\n\n[one](gone.md)\n")
    assert limpet("links", ".").returncode == 0
    write("a.md", "[three](new.md)\n")
    result = limpet("links", ".")
    assert result.returncode == 1 and "1 line of limpet-links.txt no longer" in result.stderr
    limpet("links", "a.md", "--update-baseline")
    kept = (tmp_path / "limpet-links.txt").read_text()
    assert "lost.md" in kept and "new.md" in kept and "gone.md" not in kept


def test_only_links_in_and_to_changed_files_are_checked(check, write, tmp_path):
    write("notes.md", NOTES)
    write("old.md", "[dead](dead.md) [leaves](notes.md#storing-the-leaves) [tea](tea.md)")
    write("tea.md", "# Tea")
    git(tmp_path, "init")
    git(tmp_path, "add", ".")
    git(tmp_path, "commit", "-m", "Start")
    write("notes.md", "# Notes\n")
    write("new.md", "[fresh](fresh.md)")
    (tmp_path / "tea.md").unlink()
    links = check(".", "--changed-since=HEAD")
    broken = {href for href, link in links.items() if link["status"] == "broken"}
    assert broken == {"notes.md#storing-the-leaves", "fresh.md", "tea.md"}


def test_sure_fixes_are_printed_or_written(limpet, write, site, tmp_path):
    site.pages.update({"/old": redirect("/new", 301), "/today": redirect("/new", 302), "/new": TEA})
    write("guide/notes.md", NOTES)
    before = (
        "[Notes](notes.md)\r\n\r\n[Storing the leaves](guide/notes.md#storing-leaves)\r\n\r\n"
        f"[Brewing green tea][tea] [Brewing green tea]({site.url}/today) [lost](lost.md)\r\n\r\n"
        f"[tea]: {site.url}/old\r\n"
    )
    page = tmp_path / write("a.md", before)
    assert "+[Notes](guide/notes.md)" in limpet("links", ".", "--fix").stdout
    assert page.read_bytes() == before.encode()
    assert limpet("links", ".", "--fix", "--write").returncode == 1
    after = before.replace("(notes", "(guide/notes").replace("g-leaves", "g-the-leaves")
    assert page.read_bytes() == after.replace("/old", "/new").encode()


@pytest.mark.parametrize(
    "before",
    ['Run `cat "notes.md"`', "Once (notes.md):", "`[a](notes.md)`", "<!-- [a](notes.md) -->"],
)
def test_only_the_link_is_fixed(limpet, write, tmp_path, before):
    write("guide/notes.md", NOTES)
    page = tmp_path / write("a.md", f"See {before} [Notes](notes.md)\n")
    assert limpet("links", ".", "--fix", "--write").returncode == 0
    assert page.read_text() == f"See {before} [Notes](guide/notes.md)\n"


def test_what_is_only_alike_is_no_fix(limpet, write):
    write("v2/config.md", "# Config\n\n## Uninstalling the command line tool\n")
    write("a.md", "[old](v1/config.md) [how](v2/config.md#installing-the-command-line-tool)")
    write("b.md", "[plain](config.md?plain=1)")
    write("c.rst", "+-------------------+\n| `c <config.md>`_  |\n+-------------------+\n")
    result = limpet("links", ".", "--fix")
    assert (result.returncode, result.stdout) == (1, "")


def test_a_baseline_holds_however_a_path_is_typed(limpet, write, tmp_path):
    write("docs/a.md", "[one](gone.md)\n")
    limpet("links", "docs", "--update-baseline")
    for path in (tmp_path / "docs", "./docs/../docs/a.md"):
        assert limpet("links", path).returncode == 0
