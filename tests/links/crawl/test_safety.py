"""Bad servers and pages. test_addresses.c has the address rules, with no connection."""

import base64
import contextlib
import gzip
import os
import threading
import time

from support.articles import TEA, page, redirect


def test_one_bad_server_costs_one_link(check, write, site):
    done = threading.Event()

    def endless(request):
        with contextlib.suppress(OSError):
            request.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n")
            while True:
                request.wfile.write(b"tea " * 65536)
        return ""

    site.handle_error = lambda *_: None
    site.pages.update(
        {
            "/endless": endless,
            "/bomb": (200, {"Content-Encoding": "gzip"}, gzip.compress(bytes(40 << 20), 1)),
            "/loop": redirect("/loop"),
            "/deep": "<div>" * 1000,
            "/download": (200, {"Content-Type": "application/zip"}, bytes(20 << 20)),
            "/good": TEA,
        }
    )
    write("a.md", "\n\n".join(f"[Brewing green tea]({site.url}{path})" for path in site.pages))
    links = list(check("a.md").values())
    statuses = ["unverified", "unverified", "broken", "unverified", "ok", "ok"]
    assert [link["status"] for link in links] == statuses
    assert all("limit of" in link["reason"] for link in links[:3])

    site.pages["/stall"] = lambda _: done.wait(30) and ""
    (link,) = check(write("b.md", f"{site.url}/stall"), "--timeout=200ms").values()
    done.set()
    assert (link["status"], link["reason"]) == ("broken", "timed out at the limit of 0.2 s")


def test_a_long_retry_after_is_not_waited_for(check, write, site):
    site.pages.update(dict.fromkeys(["/1", "/2"], (429, {"Retry-After": "3600"}, "")))
    links = check(write("a.md", f"{site.url}/1 {site.url}/2"), "--host-concurrency=1")
    assert [link["status"] for link in links.values()] == ["unverified"] * 2
    assert site.pages.asked == ["/1"]


def test_a_crawler_trap_ends(check, site):
    site.pages["/"] = lambda request: page(
        "Calendar", f'<a href="/?{int(request.path[2:] or 0) + 1}">Calendar</a>'
    )
    links = list(check("--recursive", site.url).values())
    assert len(links) == 31 and "limit of 30" in links[-1]["reason"]
    links = list(check("--recursive", "--max-pages=3", site.url).values())
    assert len(links) == 4 and "--max-pages" in links[-1]["reason"]


def test_a_remote_page_cannot_reach_a_local_file(check, write, site, tmp_path):
    secret = (tmp_path / write("secret.html", page("Secret plans", ""))).as_uri()
    site.pages["/moved"] = redirect(secret)
    site.pages["/refresh"] = f'<meta http-equiv="refresh" content="0;url={secret}">'
    site.pages["/based"] = f'<base href="{secret}"><a href="secret.html">Brewing tea</a>'
    site.pages["/"] = "".join(
        f'<a href="{href}">Brewing green tea</a>' for href in (secret, "/moved", "/refresh")
    )
    links = check(site.url, f"{site.url}/based")
    assert [links[href]["status"] for href in (secret, "/moved", "secret.html")] == ["excluded"] * 3
    assert "Secret plans" not in str(links)


def test_a_remap_does_not_open_the_rest_of_the_disk(check, write, site, tmp_path):
    write("out/tea.html", TEA)
    write("secret.html", page("Secret plans", ""))
    hrefs = ["/d?tea.html", "/d?../secret.html", "/d?%2e%2e/secret.html"]
    site.pages["/"] = "".join(f'<a href="{href}">Brewing green tea</a>' for href in hrefs)
    links = check(site.url, rf"--remap=.*/d\?(.*) {tmp_path.as_uri()}/out/$1")
    assert [link["status"] for link in links.values()] == ["ok", "excluded", "excluded"]


def test_a_pipe_is_not_read(follow, tmp_path):
    os.mkfifo(tmp_path / "pipe.html")
    assert follow("pipe.html", timeout=20)["status"] == "ok"


def test_a_list_of_paths_is_not_given_to_tesseract(check, write, tmp_path):
    write("bin/tesseract", f"#!/bin/sh\ntouch {tmp_path}/ran\n")
    (tmp_path / "bin/tesseract").chmod(0o755)
    env = {"PATH": f"{tmp_path}/bin:{os.environ['PATH']}"}
    write("1.html", TEA)
    for picture, runs in ((b"some/other/picture.png\n", False), (b"GIF89a" + bytes(20), True)):
        write("2.png", picture)
        check(write("a.html", '<a href="1.html"><img src="2.png"></a>'), env=env)
        assert (tmp_path / "ran").exists() == runs


def test_loopback_can_be_excluded(follow, site):
    assert follow(f"{site.url}/p", "Tea", "-E")["status"] == "excluded"
    assert follow(f"{site.url}/p", "Tea", "--offline")["status"] == "excluded"
    assert site.pages.asked == []


def test_credentials_stay_with_their_site(limpet, site, other_site):
    seen = {}

    def noting(name, answer):
        def respond(request):
            seen[name] = [request.headers[h] for h in ("Authorization", "X-Key", "Accept-Language")]
            return answer

        return respond

    site.pages["/"] = f'<a href="/away">Tea</a><a href="{other_site.url}/linked">Tea</a>'
    site.pages["/away"] = noting("own", redirect(f"{other_site.url}/redirected"))
    other_site.pages.update({f"/{name}": noting(name, TEA) for name in ("linked", "redirected")})
    basic = "Basic " + base64.b64encode(b"me:hunter2").decode()
    flags = ["-H", "X-Key: sesame", "-H", "Accept-Language: de", "-f", "jsonl"]
    for login in (
        [f"--basic-auth={site.url} me:hunter2", site.url],
        [site.url.replace("//", "//me:hunter2@")],
    ):
        seen.clear()
        result = limpet("links", *flags, *login)
        outside = [None, None, "de"]
        assert seen == {"own": [basic, "sesame", "de"], "linked": outside, "redirected": outside}
        assert "hunter2" not in result.stdout + result.stderr


def test_a_secret_header_needs_a_site(limpet, follow, write, site):
    result = limpet("links", "-H", "Authorization: sesame", write("a.md", site.url))
    assert (
        result.returncode == 2 and "which site" in result.stderr and "sesame" not in result.stderr
    )
    site.pages["/p"] = lambda request: TEA if request.headers["X-Key"] else (404, {}, "")
    assert follow(f"{site.url}/p", "Green tea", "-H", f"{site.url} X-Key: 1")["status"] == "ok"


def test_a_password_in_a_link_is_masked(follow, site):
    link = follow(site.url.replace("//", "//me:hunter2@") + "/gone")
    assert "hunter2" not in str(link) and "me:***@" in link["href"]


def test_a_host_is_not_flooded(check, write, site):
    active, most = [], []

    def slow(request):
        active.append(request)
        most.append(len(active))
        time.sleep(0.05)
        active.remove(request)
        return TEA

    site.pages["/p"] = slow
    write("a.md", " ".join(f"{site.url}/p?{n % 8}#yes" for n in range(16)))
    check("a.md", "--host-concurrency=2")
    assert len(most) == 8 and max(most) <= 2
