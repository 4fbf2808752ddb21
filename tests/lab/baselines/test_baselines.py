"""Each baseline shows the strength and the blind spot that its description gives it."""

import json

import pytest

CASES = {
    "water keeps an id": ("water", "<a id=x>A</a>", "<a>A</a><b id=x>B</b>", "b[1]"),
    "water trusts the path over the text": ("water", "<a>A</a>", "<a>B</a><a>A</a>", "a[1]"),
    "water takes the nearest path": ("water", "<p><a>A</a>", "<p><p><a>B</a>", "p[2]/a[1]"),
    "water needs the tag": ("water", "<a>A</a>", "<b>A</b>", None),
    "sftm follows rare tokens": (
        "sftm",
        "<a class='buy now' href=/cart>A</a><p>",
        "<p><a href=/help>A</a><i><a class='buy now' href=/cart>B</a></i>",
        "p[1]/i[1]/a[1]",
    ),
    "sftm pairs one to one": (
        "sftm",
        "<a class=nav>A</a><b id=keep class='nav x'></b><p><p>",
        "<b id=keep class='nav x'></b><p><p>",
        None,
    ),
    "healenium weighs classes and text": (
        "healenium",
        "<a id=buy class=big>Buy</a>",
        "<a id=help>Help</a><a id=buy2 class=big>Buy</a>",
        "a[2]",
    ),
    "healenium takes any bare twin": ("healenium", "<a>Accept</a>", "<a>Decline</a>", "a[1]"),
    "healenium has a least score": ("healenium", "<a id=buy class=b rel=c>A</a>", "<hr>", None),
}


@pytest.mark.parametrize("name", CASES)
def test_markup(limpet, tmp_path, name):
    matcher, old, new, wanted = CASES[name]
    (tmp_path / "old.html").write_text(old)
    (tmp_path / "new.html").write_text(new)
    result = limpet("match", "old.html", "new.html", "a", "--matcher", matcher, "--format=jsonl")
    answer = json.loads(result.stdout)
    found = answer["xpath"] if answer["verdict"] == "found" else None
    assert found == (wanted and f"/html[1]/body[1]/{wanted}")


def tile(name, top, picture):
    return (
        f'<a id={name} style="position:absolute;left:8px;top:{top}px;width:60px;height:60px;'
        f'background:{picture}"></a>'
    )


def test_pictures_find_what_markup_cannot(limpet, site, tmp_path):
    site.pages["/pixel"] = lambda request: fetched.append(request.path) or ""
    fetched = []
    checks = "repeating-conic-gradient(#c00 0 25%,#fff 0 50%) 0 0/30px 30px"
    bar = "linear-gradient(#000 50%,#fff 0)"
    corners = "linear-gradient(#fff,#fff) 22px 26px/14px 9px no-repeat"  # a disc has no keypoint
    disc = f"{corners},radial-gradient(#00c 50%,#fff 0)"
    pair = tmp_path / "data" / "tiles"
    pair.mkdir(parents=True)
    inert = f"<img hidden src={site.url}/pixel><script>document.body.remove()</script>"
    (pair / "old.html").write_text(tile("a", 8, checks) + tile("b", 108, disc) + inert)
    (pair / "new.html").write_text(
        tile("a", 8, bar) + tile("c", 108, disc) + tile("d", 308, checks)
    )
    (pair / "cases.jsonl").write_text(
        '{"old": "#a", "new": ["#d"]}\n{"old": "#b", "new": ["#c"]}\n'
    )

    assert limpet("eval", "render", "data", "--output=shown").returncode == 0
    result = limpet("eval", "shown/data", "--matchers=vista,webevo,water", "--format=json")
    summary = json.loads(result.stdout)["summary"]
    assert [row["healed"] for row in summary] == [1, 1, 0.5]
    assert fetched == []
    for folder, ending in (pair, "html"), (tmp_path / "shown/data/tiles", "snapshot"):
        pages = folder / f"old.{ending}", folder / f"new.{ending}"
        assert "#d" in limpet("match", *pages, "#a", "--matcher=vista").stdout
    assert "needs screenshots" in limpet("run", "--matcher=vista", "--", "true").stderr

    (tmp_path / "shown/data/tiles/new.png").write_text("no picture")
    result = limpet("eval", "shown/data", "--matchers=vista,webevo", "--format=json")
    assert [row["top1"] for row in json.loads(result.stdout)["summary"]] == [0, 0]
    assert result.stderr.count("no answer to 2 cases, first in tiles: a screenshot is no") == 2
