"""Pages, sitemaps and answers that are unusual, and in order."""

import gzip

import pytest
from support.articles import TEA, page
from support.site import Site, self_signed


def statuses(links):
    return {href: link["status"] for href, link in links.items()}


def test_an_unknown_charset_is_ignored(check, write):
    write("a.html", '<meta charset="x-unheard-of"><a href="gone.html">Tea</a>')
    assert statuses(check("a.html")) == {"gone.html": "broken"}


@pytest.mark.parametrize("pack", [gzip.compress, bytes])
def test_a_sitemap_may_be_packed_or_start_late(check, write, site, pack):
    xml = f"<?xml version='1.0'?><!--{' ' * 2000}-->"
    xml += f"<urlset><url><loc>{site.url}/x</loc></url></urlset>"
    name = write("sitemap.xml.gz" if pack is gzip.compress else "sitemap.xml", pack(xml.encode()))
    assert statuses(check(name)) == {f"{site.url}/x": "broken"}


def test_a_sitemap_may_have_prefixes_entities_and_cdata(check, write, site):
    xml = f"""\ufeff<?xml version="1.0" encoding="UTF-8"?>
        <s:urlset xmlns:s="urn:a" xmlns:image="urn:b">
        <s:url><s:loc> {site.url}/x?a=1&amp;b=2 </s:loc></s:url>
        <s:url><s:loc><![CDATA[{site.url}/y]]></s:loc>
        <image:image><image:loc>{site.url}/z.png</image:loc></image:image></s:url></s:urlset>"""
    links = check(write("sitemap.xml", xml.encode()))
    assert statuses(links) == {f"{site.url}/x?a=1&b=2": "broken", f"{site.url}/y": "broken"}


def test_a_sitemap_is_read_in_the_charset_that_it_declares(check, write, site):
    site.pages["/%E9%85%8D%E9%80%81"] = "<title>配送</title><p>Parcels leave on weekdays."
    xml = f"<?xml version='1.0' encoding='Shift_JIS'?><urlset><url><loc>{site.url}/配送</loc></url>"
    links = check(write("sitemap.xml", f"{xml}</urlset>".encode("cp932")))
    assert list(statuses(links).values()) == ["ok"]


HEADINGS = {
    "github": ({}, "a.md"),
    "mkdocs": ({"mkdocs.yml": "site_name: Tea"}, "docs/a.md"),
    "vitepress": ({".vitepress/config.ts": ""}, "a.md"),
}


@pytest.mark.parametrize(
    "generator, text, ids",
    [
        ("github", "<h2>Raw heading</h2>\n\n## Salt &amp; pepper", ["raw-heading", "salt--pepper"]),
        ("github", "## A\n\n## A\n\n## A 1", ["a", "a-1", "a-1-1"]),
        ("mkdocs", "## Salt & pepper\n\n## Café\n\n## Café", ["salt-pepper", "cafe", "cafe_1"]),
        ("mkdocs", '## Open end -\n\n## One { id="1.0" }', ["open-end-", "1.0"]),
        ("vitepress", "## 1. Use `a.b`\n\n## :tea: Brew", ["_1-use-a-b", "brew"]),
    ],
)
def test_headings_have_their_generator_s_ids(check, write, generator, text, ids):
    settings, name = HEADINGS[generator]
    for path, content in settings.items():
        write(path, content)
    write(name, f"{text}\n\n" + " ".join(f"[here](#{id})" for id in [*ids, "other"]))
    broken = [href for href, status in statuses(check(".")).items() if status == "broken"]
    assert broken == ["#other"]


def test_what_is_no_link_and_what_is_escaped(check, write, site):
    site.pages["/tea%E2%80%93time"] = TEA
    write("b.html", TEA)
    write(
        "a.md",
        f"$$[u*v](k)$$ <!-- [old](old.md) -->\n\n{site.url}/tea–time\n\n"
        "[Brewing green tea](b%2Ehtml) [Brewing green tea](b.html#/route)",
    )
    assert list(statuses(check("a.md")).values()) == ["ok"] * 3


def test_fussy_servers(check, write, site):
    site.pages.update(
        {
            "/html-only": lambda request: (
                TEA if "html" in request.headers["Accept"] else (404, {}, "")
            ),
            "/encoded": (200, {"Content-Encoding": "unheard-of"}, TEA),
            "/challenge": (503, {}, page("Just a moment...", "")),
        }
    )
    write("a.md", "\n\n".join(f"[Brewing green tea]({site.url}{path})" for path in site.pages))
    first, encoded, challenge = statuses(check("a.md")).values()
    assert (first, challenge) == ("ok", "unverified") and encoded != "broken"


def test_other_authorities_are_trusted(follow, tmp_path):
    tls, trust = self_signed(tmp_path)
    with Site(tls) as site:
        site.pages["/"] = TEA
        assert follow(site.url, env=trust)["status"] == "ok"


@pytest.mark.parametrize("title", ["Not Found", "ページが見つかりません", "Página no encontrada"])
def test_a_not_found_page_in_any_language_is_drift(follow, write, title):
    assert follow(write("1.html", page(title, "")), "here")["status"] == "drift"


def test_an_article_about_status_404_is_not_drift(follow, write):
    prose = (
        "<p>A server sends this status when it has no such resource, and caches may keep it. " * 8
    )
    assert follow(write("1.html", page("404 Not Found", prose)), "this status")["status"] != "drift"


def test_a_dead_fragment_gets_the_renamed_heading(check, write):
    write("storing.md", "# Storing\n")
    write("a.md", "# Tea\n\n## Storing the tea leaves\n\n[here](#storing-tea-leaves)")
    assert check(".")["#storing-tea-leaves"]["suggestion"] == "#storing-the-tea-leaves"


def test_a_single_file_s_neighbours_are_rivals(check, write):
    for name in ("useMouse", "useScroll"):
        write(f"docs/{name}.md", f"# {name}\n\nA hook that tracks something and renders again.")
    link = check(write("a.md", "- [`useScroll`](docs/useMouse.md)"))["docs/useMouse.md"]
    assert link["status"] in ("suspect", "drift") and link["suggestion"] == "docs/useScroll.md"


def test_no_answer_for_robots_txt_forbids_a_crawl(limpet, site):
    site.handle_error = lambda *_: None
    site.pages.update(
        {"/robots.txt": lambda _: 1 / 0, "/": '<a href="/a">a</a>', "/a": '<a href="/b">b</a>'}
    )
    limpet("links", "--recursive", "--retry-wait-time=10ms", site.url)
    assert "/robots.txt" in site.pages.asked and "/b" not in site.pages.asked


def test_the_cache_is_for_the_same_headers(follow, site):
    site.pages["/tea"] = TEA
    for language in ("de", "de", "fr"):
        follow(
            f"{site.url}/tea", "Brewing green tea", "--cache", "-H", f"Accept-Language: {language}"
        )
    assert site.pages.asked == ["/tea"] * 2


@pytest.mark.parametrize("start, ending", [("", "\n"), ("\ufeff", "\r\n")])
def test_front_matter_gives_a_page_its_route(check, write, start, ending):
    write("docusaurus.config.js", "")
    write("docs/01-tea/a.md", start + ending.join(["---", "slug: /hello", "---", "# Hello"]))
    write("docs/b.md", "[Hello](/docs/hello) [Hello](/docs/a)")
    assert statuses(check("docs")) == {"/docs/hello": "ok", "/docs/a": "broken"}
