"""Another row of a list is no drift, unless the locator names a row."""

import pytest
from support.running import listed, python_suite, run_suite

pytestmark = pytest.mark.slow

GOODS = {"Apples": "crisp and red", "Beans": "green and long", "Cheese": "aged in a cave"}
CARD = "<div class=card><h2>{}</h2><p>{}</p><button class=add>Add</button></div>"
ANY_ROW = [".card .add", ".card h2", "//tr//a"]
DRIFTS = ["//tr[1]//a", ".tools button", "nav li a"]


def page(goods, tools):
    cards = "".join(CARD.format(name, GOODS[name]) for name in goods)
    rows = "".join(f"<tr><td>{name} in stock<td><a href=/{name}>Edit</a>" for name in goods)
    buttons = "".join(f"<span class=tool><button>{name}</button></span>" for name in tools)
    links = "".join(f"<li><a href=/{name}>{name} page</a>" for name in tools)
    return (
        f"<h1>Shop</h1><nav><ul>{links}</ul></nav><p class=tools>{buttons}</p>"
        f"<main>{cards}</main><table>{rows}</table>"
    )


def test_a_shuffled_list_is_no_drift(build, tmp_path, site):
    steps = [
        f"driver.find_element({'xpath' if '//' in locator else 'css selector'!r}, {locator!r})"
        for locator in ANY_ROW + DRIFTS
    ]
    for site.pages["/"] in (
        page(["Apples", "Beans", "Cheese"], ["Save", "Delete"]),
        page(["Cheese", "Apples", "Beans"], ["Delete", "Save"]),
    ):
        result = run_suite(build, tmp_path, python_suite(site.url, *steps))
    assert set(listed(result, "drifted")) == set(DRIFTS)
