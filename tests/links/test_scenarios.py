"""Faults that users of other link checkers reported."""

import time

from support.articles import TEA, TEA_TEXT, page, redirect


def test_a_named_anchor_is_a_fragment(follow, write):
    write("b.html", page("Brewing green tea", '<a name="clear--"></a>' + TEA_TEXT))
    assert follow("b.html#clear--")["status"] == "ok"


def test_a_fragment_on_the_same_page_with_a_root_folder(check, write):
    write("site/a.html", '<h2 id="r">Results</h2><a href="#r">Results</a><a href="#s">Gone</a>')
    links = check("--root-dir=site", "site/a.html")
    assert (links["#r"]["status"], links["#s"]["status"]) == ("ok", "broken")


def test_a_fragment_on_a_folder_is_checked_in_its_index(follow, write):
    write("guide/index.html", TEA)
    link = follow("guide/#nope")
    assert link["status"] == "broken" and "#nope" in link["reason"]
    assert follow("guide/#yes")["status"] == "ok"


def test_a_remote_fragment_is_checked(follow, site):
    site.pages["/p"] = TEA
    link = follow(f"{site.url}/p#no")
    assert link["status"] == "broken" and "#no" in link["reason"]


def test_a_fragment_is_not_sent(follow, site):
    site.pages["/p"] = TEA
    link = follow(f"{site.url}/p#yes")
    assert (link["status"], link["url"], site.pages.asked) == ("ok", f"{site.url}/p#yes", ["/p"])


def test_the_cache_does_not_replay_a_failure(follow, site):
    def run():
        return follow(f"{site.url}/once", "Brewing green tea", "--cache", "--max-retries=0")

    site.pages["/once"] = (429, {}, "")
    assert run()["status"] == "unverified"
    site.pages["/once"] = page("Page not found", "")
    assert run()["status"] == "drift"
    site.pages["/once"] = TEA
    assert [run()["status"], run()["status"]] == ["ok", "ok"]
    assert len(site.pages.asked) == 3


def test_retry_after_is_waited_out(follow, site):
    times = []

    def busy(_):
        times.append(time.monotonic())
        return TEA if len(times) > 1 else (429, {"Retry-After": "2"}, "")

    site.pages["/busy"] = busy
    assert follow(f"{site.url}/busy")["status"] == "ok"
    assert len(times) == 2 and times[1] - times[0] >= 2


def test_403_passes_only_when_accepted(follow, site):
    site.pages["/403"] = (403, {}, "No robots")
    assert follow(f"{site.url}/403")["status"] == "unverified"
    assert follow(f"{site.url}/403", "Tea", "--accept=200..=204,403")["status"] == "ok"


def test_a_redirect_is_judged_by_its_last_answer(follow, site):
    site.pages["/old"] = redirect("/gone")
    link = follow(f"{site.url}/old")
    assert link["status"] == "broken" and "404" in link["reason"]


def test_a_bare_address_keeps_its_parentheses(check, write, site):
    site.pages["/wiki/Ash_(tree)"] = TEA
    address = f"{site.url}/wiki/Ash_(tree)"
    assert check(write("a.md", f"See {address} now."))[address]["status"] == "ok"
    assert site.pages.asked == ["/wiki/Ash_(tree)"]


def test_base_is_obeyed_and_not_checked(check, site):
    site.pages["/site/x/y"] = '<base href="/site/"><a href="a">Brewing green tea</a>'
    site.pages["/site/a"] = TEA
    assert check(f"{site.url}/site/x/y")["a"]["status"] == "ok"
    assert site.pages.asked == ["/site/x/y", "/site/a"]


def test_a_connection_hint_is_not_fetched(check, write, site):
    assert check(write("a.html", f'<link rel="preconnect" href="{site.url}/">')) == {}
    assert site.pages.asked == []


def test_a_long_header_is_read(follow, site):
    site.pages["/p"] = (200, {"Content-Security-Policy": "img-src " + "a" * 16384}, TEA)
    assert follow(f"{site.url}/p")["status"] == "ok"


def test_head_is_never_sent(follow, site):
    site.pages["/p"] = lambda request: TEA if request.command == "GET" else (500, {}, "")
    assert follow(f"{site.url}/p#yes")["status"] == "ok"
    assert site.pages.asked == ["/p"]


def test_an_accent_is_encoded_once(check, site):
    source = '<meta charset="utf-8"><a href="/café">Brewing green tea</a>'
    site.pages["/"] = (200, {"Content-Type": "text/html"}, source)
    site.pages["/caf%C3%A9"] = TEA
    assert check(site.url)["/café"]["status"] == "ok"
