"""limpet's own reading of Playwright chains gives Playwright's answers."""

import re

import pytest
from support.locator_oracle import ask_limpet, ask_playwright

PAGE = """<!doctype html><meta charset=utf-8><title>Orders</title>
<header><nav aria-label=Main><a href=/a>Home</a><a href=/b><img alt=Basket></a>
<a>Plain</a></nav></header>
<main><h1>Orders</h1><h2>Open <b>orders</b></h2><section><header>Inner</header></section>
<form aria-label=Suche><label>Größe <input name=size></label><label for=n>Note</label>
<textarea id=n placeholder="Anything else"></textarea>
<span id=l>數量</span><input aria-labelledby=l>
<input type=checkbox checked aria-label=Gift><input type=submit value="Send it" title=Go>
<button disabled>Save <span aria-hidden=true>x</span></button>
<button hidden>Save draft</button></form>
<table><tr><th>Item<th>Act<tr class=row data-testid=r><td>Green tea<td><button>Edit</button>
<tr class=row data-testid=r><td>Rice<td><button>Edit</button><i title=New></i></table></main>"""
CHAINS = """
getByRole('link')
getByRole('link', { name: 'basket' })
getByRole('banner').getByRole('navigation', { name: 'Main', exact: true })
getByRole('banner')
getByRole('heading', { name: 'orders' })
getByRole('heading', { name: 'Open orders', exact: true })
getByRole('heading', { level: 1 })
getByRole('form').getByRole('textbox')
getByRole('textbox', { name: 'größe' })
getByRole('textbox', { name: '數量' })
getByRole('checkbox', { checked: true })
getByRole('button', { name: 'Save', exact: true })
getByRole('button', { name: /^s/i })
getByRole('button', { disabled: true })
getByRole('row', { name: 'Rice' }).getByRole('button')
getByRole('columnheader').last()
getByLabel('Note')
getByLabel('Gift')
getByLabel('數量')
getByText('orders')
getByText('Send it', { exact: true })
getByText(/tea$/)
getByPlaceholder('else')
getByAltText('Basket')
getByTitle('Go')
getByTestId('r').nth(1)
locator('.row').filter({ hasText: 'TEA' }).locator('td').first()
locator('tr').filter({ hasNotText: 'tea' })
locator('tr').filter({ has: getByTitle('New') })
locator('table').locator('main td')
locator('tr').locator('> th')
locator('tr:has-text("rice") button')
locator('td:text-is("Rice")')
locator('form :text("Save")')
locator('button:visible')
locator('form button').filter({ visible: true })
locator('text=Green').locator('..')
locator('text="Edit"')
locator('table').locator('//td[2]')
locator('h1').or(locator('h2'))
locator('button').and(getByText('Edit'))
""".strip().splitlines()


@pytest.mark.slow
def test_chains_find_what_playwright_finds(build, site, tmp_path):
    site.pages["/"] = PAGE
    (tmp_path / "page.html").write_text(PAGE)
    calls = [re.sub(r"(has: |\.or\(|\.and\()", r"\1page.", chain) for chain in CHAINS]
    ours = ask_limpet(build, tmp_path / "page.html", [["playwright", c, -1] for c in CHAINS])
    assert dict(zip(CHAINS, ours, strict=True)) == dict(
        zip(CHAINS, ask_playwright(site.url, calls), strict=True)
    )
