import random

import pytest
from support.articles import BICYCLE, TEA, page

SUBJECTS = [
    "green tea",
    "bicycle tyres",
    "income tax",
    "violin strings",
    "garden roses",
    "solar panels",
    "chess openings",
    "sourdough bread",
    "mountain weather",
    "river fishing",
    "wool sweaters",
    "ancient coins",
]


def make_site(number):
    """Its links name their targets loosely, so that no rule passes them."""
    chance = random.Random(number)
    pages = {}
    for own, subject in enumerate(SUBJECTS):
        others = [n for n in range(len(SUBJECTS)) if n != own]
        links = "".join(
            f'<p>See <a href="{n}.html">{chance.choice(["notes", "hints"])} on {SUBJECTS[n]}</a>.'
            for n in chance.sample(others, 3)
        )
        prose = f"<p>There is much to know about {subject}, and {subject} reward study.</p>" * 4
        pages[f"{own}.html"] = page(subject.title(), prose + links)
    return pages


@pytest.mark.slow
@pytest.mark.parametrize(
    "method, flags", [("default", []), ("semlink", ["--triplet-weight=0.5"])], ids=lambda x: str(x)
)
def test_a_model_is_trained_on_folders_and_a_crawl(method, flags, limpet, check, write, site):
    for number in range(3):
        for name, html in make_site(number).items():
            write(f"site{number}/{name}", html)
    site.pages.update({f"/{name}": html for name, html in make_site(3).items()})
    inputs = ["site0", "site1", "site2", f"{site.url}/0.html"]
    result = limpet(
        *("train", "links", f"--method={method}", "--encoder=all-MiniLM-L6-v2", "--epochs=150"),
        *("--output=own.json", *flags, *inputs),
    )
    if "models fetch" in result.stderr:
        pytest.skip("needs the English encoder")
    assert result.returncode == 0 and "pairs from 4 sites" in result.stdout, result.stderr
    write("site0/a.html", '<a href="0.html">hints on green tea</a>')
    write("site0/b.html", '<a href="2.html">hints on green tea</a>')
    used = [f"--method={method}", "--model=own.json", "site0/a.html", "site0/b.html"]
    wrong = "suspect" if method == "default" else "drift"
    assert [link["status"] for link in check(*used).values()] == ["ok", wrong]


@pytest.mark.slow
def test_semlink_reads_the_anchor_the_side_text_and_the_picture(limpet, check, write):
    write("1.html", TEA)
    write("2.html", BICYCLE)
    write("a.html", '<a href="1.html">Brewing green tea</a>')
    write("b.html", '<a href="2.html">Quarterly tax deadlines</a>')
    write("c.html", '<p>Brewing green tea<a href="1.html?side">Go</a></p>')
    write("d.html", '<a href="1.html?alt"><img src="1.html" alt="Brewing green tea"></a>')
    if "models fetch" in limpet("links", "--method=semlink", "a.html").stderr:
        pytest.skip("needs SemLink's encoder")
    links = check("--method=semlink", "--no-ocr", "b.html", "c.html", "d.html", "a.html")
    assert links["2.html"]["status"] == "drift"
    for href, cue in (("1.html", "anchor"), ("1.html?side", "side"), ("1.html?alt", "attributes")):
        assert links[href]["status"] == "ok" and links[href]["scores"][cue] >= 0.7
    assert links["1.html?side"]["scores"]["side"] <= 0.9


def test_semlink_names_the_encoder_to_fetch(limpet, write, tmp_path):
    write("a.html", f'<a href="{write("1.html", TEA)}">Tea</a>')
    result = limpet("links", "--method=semlink", "a.html", env={"XDG_CACHE_HOME": str(tmp_path)})
    assert result.returncode == 2 and "models fetch distiluse" in result.stderr
