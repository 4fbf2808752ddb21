import json
from xml.etree import ElementTree

import pytest
from support.articles import BICYCLE, TEA, page, redirect

MARKDOWN = """---
title: Notes
---
# Thé & café

A [wrapped
link](one.md) and a [reference][ref], then `[code](no.md)`.

    [indented](no.md)

## Twice
## Twice
### Named {#custom}

- ![](two.png) <a
  href="three.html">inline</a>
- [a](#thé--café) [b](#twice-1) [c](#custom) [d](#twice-2)

| x |
|---|
| [cell](<with space.md>) |

(See https://example.org/a_(b)_c?d=1&amp;e=2.) **https://example.org/bold**

Noted.[^1]

[^1]: Ibid.

[ref]: four.md
"""


@pytest.mark.parametrize(
    "saved",
    [
        MARKDOWN.encode(),
        MARKDOWN.replace("\n", "\r\n").encode("utf-8-sig"),
        MARKDOWN.encode("utf-16"),
    ],
    ids=["plain", "CRLF and BOM", "UTF-16"],
)
def test_markdown_links_have_their_lines(saved, check, write):
    write("my café/with space.md", "")
    links = check("--offline", write("my café/a.md", saved))
    assert {href: (link["line"], link["status"]) for href, link in links.items()} == {
        "one.md": (6, "broken"),
        "four.md": (7, "broken"),
        "two.png": (15, "broken"),
        "three.html": (15, "broken"),
        "#thé--café": (17, "ok"),
        "#twice-1": (17, "ok"),
        "#custom": (17, "ok"),
        "#twice-2": (17, "broken"),
        "with space.md": (21, "unverified"),
        "https://example.org/a_(b)_c?d=1&e=2": (23, "excluded"),
        "https://example.org/bold": (23, "excluded"),
    }


def test_folders_globs_lists_and_standard_input(check, write):
    for name in ("d/a.html", "d/e/b.md", "d/e/c.html", "d/.git/d.html", "d/node_modules/e.md"):
        write(name, f'<a href="mailto:{name}">x</a>')

    def sources(*arguments, **options):
        return [link["source"] for link in check(*arguments, **options).values()]

    assert sources("d") == ["d/a.html", "d/e/b.md", "d/e/c.html"]
    assert sources("d/**/*.html") == sources("./*/**/?.html") == ["d/a.html", "d/e/c.html"]
    assert sources("d", "--exclude-path=/e/") == ["d/a.html"]
    assert sources("--files-from", write("list", "\ufeff# pages\r\n\r\n d/e/b.md \r\n")) == [
        "d/e/b.md"
    ]
    assert sources("-", input="[x](d/a.html)") == sources("-", input="<html><a href=x>") == ["-"]


def test_local_addresses(check, write):
    write("site/tea/index.html", TEA)
    write("site/tea.old.html", TEA)
    hrefs = ["/tea/", "/../tea", "../tea/?q#yes", "/tea.old", "/nope", "//example.org/", "http://"]
    write("site/d/a.html", "".join(f'<a href="{href}">Brewing green tea</a>' for href in hrefs))

    def statuses(*arguments):
        return [link["status"] for link in check("--offline", *arguments).values()]

    assert statuses("site") == ["ok", "ok", "ok", "broken", "broken", "excluded", "broken"]
    assert statuses("site", "--fallback-extensions=html")[3] == "ok"
    assert statuses("site", "--index-files=main.html")[0] == "broken"
    assert statuses("site/d/a.html")[0] == "unverified"
    assert statuses("site/d/a.html", "--root-dir=site")[0] == "ok"


def test_resources_are_checked(check, write):
    write("a,1.png", "")
    source = """<img src="a,1.png" srcset="b.png 2x, c,2.png 3x"><script src="d.js"></script>
    <p data-proofer-ignore><a href="e.html">x</a></p><pre><a href="f.html">x</a></pre>"""
    assert {href: link["status"] for href, link in check(write("a.html", source)).items()} == {
        "a,1.png": "ok",
        **dict.fromkeys(["b.png", "c,2.png", "d.js", "f.html"], "broken"),
        "e.html": "excluded",
    }


def test_exclusions(check, write):
    write(".lycheeignore", "\ufeff# old\r\n\r\n/café\r\n")
    write("a.md", "[a](café.md) [b](café-kept.md) [c](skipped.md) [d](other.md)")
    links = check("a.md", "--exclude=skip", "--include=kept")
    assert [link["status"] for link in links.values()] == ["excluded", "broken"] * 2


def test_a_base_url_and_a_proxy(follow, site, other_site):
    site.pages["/docs/tea"] = TEA
    assert follow("tea", "Brewing green tea", f"--base-url={site.url}/docs")["status"] == "ok"
    other_site.pages[f"{site.url}/proxied"] = TEA
    env = {"http_proxy": other_site.url}
    assert follow(f"{site.url}/proxied", env=env)["status"] == "ok"
    assert follow(f"{site.url}/proxied", env=env | {"no_proxy": "127.0.0.1"})["status"] == "broken"


def test_a_declared_charset_and_a_redirect_that_needs_its_cookie(follow, site):
    tea = page("如何冲泡绿茶", "<p>水温以八十度左右为佳。</p>").replace("utf-8", "").encode("gbk")
    site.pages["/p"] = lambda request: (
        (200, {"Content-Type": "text/html; charset=GBK"}, tea)
        if request.headers["Cookie"]
        else (302, {"Location": "/p", "Set-Cookie": "seen=1"}, "")
    )
    assert follow(f"{site.url}/p", "冲泡绿茶")["status"] == "ok"


def test_a_crawl_obeys_robots_and_keeps_to_its_folder(check, site, other_site):
    other_site.pages["/"] = site.pages["/outside"] = '<a href="/never">x</a>'
    site.pages["/robots.txt"] = (
        200,
        {"Content-Type": "text/plain"},
        "User-agent: *\nDisallow: /d/no",
    )
    hrefs = ["a", "no", "again", "away", "/outside", other_site.url]
    site.pages["/d/"] = "".join(f'<a href="{href}">here</a>' for href in hrefs)
    site.pages["/d/a"] = '<a href="gone">here</a>'
    site.pages["/d/again"] = redirect("/d/")
    site.pages["/d/away"] = redirect(other_site.url)
    links = check("--recursive", f"{site.url}/d/")
    assert list(links) == [*hrefs, "gone"]
    assert links["gone"]["source"] == f"{site.url}/d/a" and links["no"]["status"] == "excluded"
    assert "/d/no" not in site.pages.asked and site.pages.asked.count("/d/a") == 1


def test_a_sitemap_index(check, site):
    xml = {"Content-Type": "application/xml"}
    entries = "".join(f"\n<url><loc> {site.url}/{name} </loc></url>" for name in ("a", "lost"))
    index = f"<sitemapindex><sitemap><loc>{site.url}/pages.xml</loc></sitemap></sitemapindex>"
    site.pages["/sitemap.xml"] = (200, xml, index)
    site.pages["/pages.xml"] = (200, xml, f"<urlset>{entries}</urlset>")
    site.pages["/a"] = TEA + '<a href="gone">here</a>'
    links = check(f"{site.url}/sitemap.xml")
    assert [link["status"] for link in links.values()] == ["ok", "ok", "broken", "broken"]
    assert links[f"{site.url}/lost"]["line"] == 3


@pytest.mark.slow
def test_render_finds_what_a_script_adds(check, write):
    write("1.html", f"<body><script>document.body.innerHTML = {json.dumps(TEA)}</script>")
    write("2.html", f"<body><script>document.body.innerHTML = {json.dumps(BICYCLE)}</script>")
    added = '<a href="1.html#yes">Brewing green tea</a> <a href="2.html">Brewing green tea</a>'
    write("a.html", f"<body><script>document.body.innerHTML = {json.dumps(added)}</script>")
    assert check("--offline", "a.html") == {}
    links = check("--offline", "--render", "a.html")
    assert [link["status"] for link in links.values()] == ["ok", "drift"]


def test_shards_merge_into_the_whole(limpet, write):
    write("a.md", "\n\n".join(f"[x]({n}.md) https://host{n}.example/" for n in range(12)))

    def lines(*arguments):
        return limpet("links", "--offline", "-f", "jsonl", *arguments).stdout.splitlines()

    parts = [lines("a.md", f"--shard={n}/3") for n in (1, 2, 3)]
    files = [write(f"{n}.jsonl", "\n".join(part)) for n, part in enumerate(parts)]
    assert all(parts) and sorted(lines("--merge", *files)) == sorted(lines("a.md"))
    merged = limpet("links", "--merge", *files)
    assert merged.returncode == 1 and "24 links: 0 ok, 12 broken" in merged.stdout


def test_a_page_s_text_stays_text_in_every_format(limpet, write, tmp_path):
    write("a.html", '\n<a href="&lt;b&gt;|&quot;&#27;[2J.html">&lt;script&gt; | [x](y)</a>')

    def report(name):
        assert limpet("links", "a.html", "-f", name, "-o", "report").returncode == 1
        text = (tmp_path / "report").read_text()
        assert "\x1b" not in text
        return text

    assert report("text").startswith('a.html:2: broken: <b>|" [2J.html: no such file\n')
    assert (
        ElementTree.fromstring(report("junit"))
        .find(".//failure")
        .get("message")
        .startswith("broken")
    )
    row = report("markdown").splitlines()[-1]
    assert row.count("|") == 6 and "<" not in row and "[" not in row
    assert "<script" not in report("html") and "&#60;script" in report("html")
    assert "default-src 'none'" in report("html")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.md"], "no file, folder or match"),
        (["latin.md"], "save it as UTF-8"),
        (["a.md", "--exclude=("], "not a regular expression"),
        (["a.md", "--shard=3/2"], "--shard"),
        (["a.md", "--accept=2xx"], "--accept"),
        (["a.md", "--timeout=soon"], "--timeout"),
        (["a.md", "--format=pdf"], "formats are"),
        (["a.md", "--model=a.md"], "not a model"),
        (["a.md", "--merge"], "a.md:1"),
    ],
)
def test_what_cannot_run_says_why(arguments, message, limpet, write):
    write("a.md", "text")
    write("latin.md", b"caf\xe9")
    result = limpet("links", *arguments)
    assert result.returncode == 2 and message in result.stderr
