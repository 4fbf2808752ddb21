import base64

import pytest
from support.articles import BICYCLE, BICYCLE_TEXT, TEA, TEA_TEXT, page, redirect

HOME = page(
    "Acme", '<p>Acme makes fine things for everyone.</p><a href="/tea">Brewing green tea</a>'
)
LOGIN = page("Acme", '<form><input name="user"><input type="password"></form>')
IN_TEMPLATE = """<title>Acme</title>
<nav><a href="/tea">Brewing green tea</a> <a href="/">Home</a></nav>
<main><h2>{}</h2><p>{}</p></main><footer>Copyright Acme</footer>"""
CHINESE_TEA = page(
    "如何冲泡绿茶",
    "<p>绿茶不宜用沸水冲泡，水温以八十度左右为佳。每杯放两克茶叶，浸泡两分钟即可饮用。"
    "好的茶叶可以冲泡三次，保存时应当密封避光。</p>",
)
HEADLINES = "".join(
    f'<li><a href="/{number}">{line}</a>'
    for number, line in enumerate(
        ["Typhoon day off", "New semester schedule", "Library closes early"]
    )
)

CASES = {
    "the page that it names": ("Brewing green tea", TEA, "ok"),
    "words from the body": ("how long to steep the leaves", TEA, "ok"),
    "another subject": ("Brewing green tea", BICYCLE, "suspect"),
    "Chinese": ("冲泡绿茶的水温", CHINESE_TEA, "ok"),
    "Chinese, another subject": ("修补自行车轮胎", CHINESE_TEA, "suspect"),
    "a bare here": ("here", BICYCLE, "unverified"),
    "here, to a soft 404": ("here", page("404 | Acme", "<p>Sorry.</p>"), "drift"),
    "a soft 404 in the site's template": (
        "Brewing green tea",
        IN_TEMPLATE.format("Oops", "We couldn’t find the page you wanted."),
        "drift",
    ),
    "a Chinese soft 404": ("这里", page("提示", "<p>抱歉，您访问的页面不存在。</p>"), "drift"),
    "maintenance": ("more", IN_TEMPLATE.format("Sorry", "We are down for maintenance."), "drift"),
    "a parked domain with the link's name": (
        "Teahouse",
        page("teahouse.example", "<p>This domain is for sale. Make an offer today.</p>"),
        "drift",
    ),
    "an error under the front page's title": (
        "Acme documentation",
        page("Acme documentation", "<p>Something went wrong.</p>"),
        "drift",
    ),
    "a notice in its own words": (
        "more",
        IN_TEMPLATE.format("Acme", "That story was taken down at its author's wish."),
        "suspect",
    ),
    "a Chinese notice in its own words": (
        "这里",
        page("提示", "<p>该商品已经下架。</p>"),
        "suspect",
    ),
    "a short page about trouble": (
        "when the printer is offline",
        page("Printer problems", "<p>If the printer is offline, the print server is down.</p>"),
        "ok",
    ),
    "the name is in the title alone": (
        "ImageInfo",
        f"<title>Core: ImageInfo Struct Reference</title><h2>Data Fields</h2>{TEA_TEXT}",
        "ok",
    ),
    "a page about errors": (
        "what 404 Not Found means",
        page("404 Not Found", "<p>This status says that the server has no such resource.</p>"),
        "ok",
    ),
    "an image-only target": (
        "Spring exhibition",
        '<title>Library</title><img src="a.png">',
        "unverified",
    ),
    "a shell for a script": (
        "Spring exhibition",
        '<div id="app"></div><script></script>',
        "unverified",
    ),
    "a bot wall": ("Brewing green tea", page("Just a moment...", ""), "unverified"),
    "a link to a login page": ("Sign in", page("Sign in", '<input type="password">'), "ok"),
    "a category": ("Announcements", page("Hill School", f"<ul>{HEADLINES}</ul>"), "ok"),
    "an accessible name": ('<svg aria-label="Brewing green tea"></svg>', TEA, "ok"),
    "an accessible name, another subject": ('<img alt="Brewing green tea">', BICYCLE, "suspect"),
    "an icon's class": ('<i class="icon icon-bicycle"></i>', BICYCLE, "ok"),
    "an icon's class never accuses": ('<i class="icon icon-bicycle"></i>', TEA, "unverified"),
}


@pytest.mark.parametrize("name", CASES)
def test_a_link_is_judged_by_its_target(name, follow, write):
    text, target, status = CASES[name]
    link = follow(write("1.html", target), text)
    assert link["status"] == status, link["reason"]


def test_a_link_that_spells_the_page_s_name_promises_no_more(follow, write):
    assert follow(write("SOHO_README.html", BICYCLE), "SOHO_README")["status"] == "ok"
    assert follow(write("green-tea.html", BICYCLE), "Green tea")["status"] != "ok"


def test_a_link_to_a_page_that_is_not_translated_is_not_drift(check, write):
    prose = "<p>Pour les crevaisons dans une roue, vous trouverez des conseils sur {}.</p>"
    french = page("Crevaison", prose.format("la pose d'une rustine avec la colle que vous avez"))
    write("fr.html", prose.format(f'<a href="{write("1.html", BICYCLE)}">la pose des rustines</a>'))
    assert check("fr.html")["1.html"]["status"] in ("unverified", "suspect")
    write("1.html", french)
    assert check("fr.html")["1.html"]["status"] == "ok"


def test_a_step_in_an_unknown_language_is_not_drift(check, write):
    write("a.html", f'<a rel="next" href="{write("1.html", BICYCLE)}">Seuraava</a>')
    assert check("a.html")["1.html"]["status"] == "unverified"


def test_a_menu_may_call_the_front_page_anything(check, write):
    write("site/index.html", BICYCLE)
    for number in range(5):
        write(f"site/{number}.html", '<a href="index.html">The green door</a>')
    assert check("site")["index.html"]["status"] != "drift"


def test_a_fragment_bears_out_a_bare_link(follow, write):
    write("drinks.html", TEA)
    assert follow("drinks.html#yes", "More...")["status"] == "ok"


def test_a_wrong_page_is_found_though_it_is_in_place_or_in_every_menu(check, follow, write):
    assert follow(write("bicycle.html", BICYCLE))["status"] == "suspect"
    write("site/tea.html", BICYCLE)
    for number in range(40):
        write(f"site/{number}.html", '<nav><a href="tea.html">Brewing green tea</a></nav>')
    assert check("site")["tea.html"]["status"] == "suspect"


def test_a_redirect_to_the_home_page_is_drift(follow, site):
    site.pages.update({"/": HOME, "/tea": redirect("/"), "/index.html": redirect("/")})
    link = follow(f"{site.url}/tea")
    assert (link["status"], link["reason"]) == ("drift", "redirects to the home page")
    assert follow(f"{site.url}/tea", "here")["status"] == "drift"
    assert follow(f"{site.url}/index.html", "Acme")["status"] == "ok"


def test_a_redirect_to_a_login_page_is_unverified(follow, site):
    site.pages.update({"/tea": redirect("/gate?next=tea", 302), "/gate": LOGIN})
    for fragment in ("", "#yes"):
        link = follow(f"{site.url}/tea{fragment}")
        assert link["status"] == "unverified" and "login" in link["reason"]


def test_a_meta_refresh_is_a_redirect(follow, write):
    write("new.html", TEA)
    write("old.html", '<meta http-equiv="refresh" content="0; URL=new.html">Moved')
    write("dead.html", '<meta http-equiv="refresh" content="0; url=gone.html">Moved')
    assert follow("old.html#anything")["status"] == "ok"
    assert follow("dead.html")["status"] == "broken"


def test_a_good_link_to_a_very_different_site(check, site, other_site):
    link = f'<p>Afterwards, try <a href="{other_site.url}/7">making a pot of green tea</a>.</p>'
    site.pages["/"] = page("Mending a bicycle puncture", BICYCLE_TEXT + link)
    other_site.pages["/7"] = f"<table><tr><td><font size=5>Leaf Club</font><td>{TEA_TEXT}</table>"
    assert [link["status"] for link in check(site.url).values()] == ["ok"]


@pytest.mark.slow
def test_a_banner_is_read_by_ocr(check, write, browser):
    browser.get("data:text/html,<p style='font:40px DejaVu Sans;width:600px'>Brewing green tea")
    picture = browser.find_element("tag name", "p").screenshot_as_png
    write("1.png", picture)
    embedded = "data:image/png;base64," + base64.b64encode(picture).decode()
    right, wrong = write("2.html", TEA), write("3.html", BICYCLE)
    write(
        "a.html",
        f'<a href="{right}"><img src="{embedded}"></a><a href="{wrong}"><img src="1.png"></a>',
    )
    links = check("a.html")
    assert (links[right]["status"], links[wrong]["status"]) == ("ok", "drift")
    assert links[wrong]["text"] == "Brewing green tea"
    assert check("a.html", "--no-ocr")[wrong]["status"] == "unverified"


def test_a_word_in_the_link_its_address_and_the_heading_prevents_an_alarm(check, write):
    name = write("PUNCTURE_README.html", BICYCLE)
    write("a.html", f'<p><a href="{name}">Puncture strategies for commuters</a>')
    assert check("a.html")[name]["status"] != "drift"


@pytest.mark.parametrize("text", ["roadside", "is explained separately"])
def test_a_file_name_or_the_end_of_a_sentence_raises_no_alarm(text, check, write):
    name = write("roadside.html", TEA)
    write("a.html", f'<p><a href="{name}">{text}</a>')
    assert check("a.html")[name]["status"] != "drift"


def test_the_default_method_needs_no_download(limpet, write, tmp_path):
    write("a.html", f'<a href="{write("1.html", BICYCLE)}">Brewing green tea</a>')
    result = limpet("links", "a.html", env={"XDG_CACHE_HOME": str(tmp_path / "empty")})
    assert (result.returncode, result.stderr) == (0, "") and "suspect" in result.stdout
    assert limpet("links", "a.html", "--fail-on-suspect").returncode == 1
    assert not (tmp_path / "empty").exists()


def test_the_page_that_was_meant_is_suggested(check, write):
    write("site/drinks/green-tea.html", TEA)
    write("site/bicycle.html", BICYCLE)
    write(
        "site/blog/a.html",
        '<p><a href="../bicycle.html">Brewing green tea</a><p><a href="green-tea.html#yes">here</a>'
        '<p><a href="lost.html">Knitting socks</a>',
    )
    assert [link["suggestion"] for link in check("site").values()] == [
        "../drinks/green-tea.html",
        "../drinks/green-tea.html#yes",
        None,
    ]
