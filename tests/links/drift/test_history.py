from support.articles import BICYCLE, BICYCLE_TEXT, TEA, TEA_TEXT, page, redirect

BLACK_TEA = page(
    "Brewing black tea",
    """<p>Assam and Ceylon want water at a rolling boil. Give a heaped spoon four minutes under a
    cosy, strain into mugs, and add milk or lemon to taste. Longer than that draws out tannin, and
    the drink goes harsh and dries the mouth.</p>""",
)
EDITED = page(
    "How to brew green tea well",
    TEA_TEXT.replace("eighty", "seventy-five").replace("two minutes", "ninety seconds")
    + "<p>Updated: filtered water helps where the supply is hard.</p>",
)


def front_page(*stories):
    items = "".join(f'<h2><a href="/{len(story)}">{story}</a></h2>' for story in stories)
    return page("The Daily Leaf", items)


def test_a_swapped_article_drifts_and_an_edited_one_does_not(check, write, site):
    paths = ["/swapped", "/edited", "/rewritten", "/front"]
    texts = ["brewing tea", "brewing tea", "Brewing green tea", "The Daily Leaf"]
    write("a.md", "\n\n".join(f"[{t}]({site.url}{p})" for t, p in zip(texts, paths, strict=True)))

    def statuses(*flags):
        return [link["status"] for link in check("a.md", *flags).values()]

    site.pages.update(dict.fromkeys(paths, TEA))
    site.pages["/front"] = front_page("Harvest starts early", "Prices fall", "New kettle law")
    assert statuses("--store=s") == ["ok"] * 4
    site.pages["/swapped"] = BLACK_TEA
    site.pages["/edited"] = EDITED
    site.pages["/rewritten"] = page("Brewing green tea", BICYCLE_TEXT)
    site.pages["/front"] = front_page("Storm floods plantation", "Museum opens", "Strike ends")
    assert statuses() == ["ok"] * 4
    for _ in range(2):
        assert statuses("--store=s") == ["drift", "ok", "drift", "ok"]
    assert statuses("--store=s", "--accept-drift") == ["ok"] * 4
    assert statuses("--store=s") == ["ok"] * 4


def test_a_recording_outlasts_an_outage_and_judges_a_vague_link(follow, site):
    login = page("Sign in", '<input type="password">')
    steps = [(TEA, "unverified"), (login, "unverified"), ((404, {}, ""), "broken")]
    for answer, status in [*steps, (BICYCLE, "drift"), (TEA, "unverified")]:
        site.pages["/1"] = answer
        assert follow(f"{site.url}/1", "here", "--store=s")["status"] == status


def test_accepted_drift_lasts_until_the_page_changes(follow, write):
    write("1.html", BICYCLE)
    assert follow("1.html", "Brewing green tea", "--store=s", "--accept-drift")["status"] == "ok"
    assert follow("1.html", "Brewing green tea", "--store=s")["status"] == "ok"
    write("1.html", page("Page not found", ""))
    assert follow("1.html", "Brewing green tea", "--store=s")["status"] == "drift"


def test_a_migration_is_compared_with_the_old_site(check, write, site, other_site):
    write("a.md", f"[tea]({site.url}/a)\n\n[tea]({site.url}/b)")
    site.pages.update({"/a": TEA, "/b": TEA})
    check("a.md", "--store=s")
    other_site.pages.update({"/a": redirect("/new"), "/new": EDITED, "/b": BLACK_TEA})
    links = check("a.md", "--store=s", f"--remap={site.url}/(.*) {other_site.url}/$1")
    assert [link["status"] for link in links.values()] == ["ok", "drift"]


def test_the_store_holds_no_query_or_password(follow, site, tmp_path):
    site.pages["/p"] = TEA
    address = site.url.replace("//", "//me:hunter2@") + "/p?token=sesame"
    assert follow(address, "Brewing green tea", "--store=s", "--cache")["status"] == "ok"
    stored = b"".join(path.read_bytes() for path in (tmp_path / "s").iterdir())
    assert b"Brewing" in stored and b"hunter2" not in stored and b"sesame" not in stored
