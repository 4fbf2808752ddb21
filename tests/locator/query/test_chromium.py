"""The locator engines give Chromium's answers."""

import random
from pathlib import Path

import pytest
from support.locator_oracle import ASK, DESCRIBE, Maker, ask_limpet, disagreements

SHOP = Path(__file__).parents[1] / "data/shop.html"

XPATHS = r"""
//svg
//H1
//*[@ID]
//*[@viewBox]
//*[@viewbox]
//*[name()='svg']/*[name()='clipPath']
//*[name()='H1']
//*[local-name()='o:p']
//o:p
//*[@xlink:href]
//*[@*[name()='xlink:href']]
//*[@*[local-name()='href']]
//*[@*[name()='v-on:focus']]
//*[namespace-uri()='http://www.w3.org/2000/svg']
//*[contains(namespace-uri(), 'MathML')]
//*[lang('en')]
//*[lang('fr')]
//*[@data-n][2]
(//*[@data-n])[2]
//*[2][@data-n]
//td[. > 2]
//td[. < 0]
//td[number() = 2.5]
//tr[sum(@data-n) * 2 = 4]
//tr[round(td[2]) = 3 and floor(td[2]) = 2 and ceiling(-td[2]) = -2]
//h1[string(1 div 0) = 'Infinity' and string(0 div 0) = 'NaN' and string(-0) = '0']
//h1[string(1 div 3) = '0.333333']
//h1[string(1234567) = '1234567']
//h1[string(1234567) = '1.23457e+6']
//h1[string(2.50) = '2.5'][concat(1, true()) = '1true']
//h1[substring('12345', 1.5, 2.6) = '234'][substring('12345', 0 div 0) = '']
//a[string-length() = 17]
//a[substring-before(@href, '?') = '/cart'][substring-after(@href, '=') != '']
//a[@title = concat("It's ", '"full"')]
//a[normalize-space() = 'Hilfe für 😀 alle']
//p[comment()]
//p[not(node())]
//div[text() = 'two']
//div[contains(text(), 'two')]
id('mail title')
id(//label/@for)/..
//@for/following::*[1]
//@for/preceding::*[1]
//@for/ancestor::*[2]
//td/preceding::td[2]
//li/following::li
//li/preceding::li
//div[div]|//*[* * * = 1]
//li[position() = last() div 2]
//li[1.5]
//li[0]
//li[true() = a]
// li [ 1 ] / child :: a
//a[processing-instruction('x')]
//a/text()
/
//
//a[
//a[]
//a[1e1]
//a[@href='/]
//a/
//a[count()]
//a[lower-case(.)='x']
//a/.[1]
///a
"""

SELECTORS = r"""
H1#title
#TITLE
svg clipPath
clippath
[viewBox]
[viewbox]
[*|href]
*|a
svg|a
.md\:x.\31 a
.1a
[type=text]
[method=post]
[name=ORDER]
[name=ORDER i]
[class~="top bar"]
[class^=""]
[hreflang|=DE]
[title="It's \"full\""]
[\@click]
o\:p
[data-n=1]
[name=order
:not(a
li/* c */>a
li:nth-child( 2 of :not([class]) )
li:nth-last-child(-n + 2)
li:nth-child(+ 2)
li:nth-child(2 n)
li:nth-child()
:checked
:enabled
:disabled
:optional
:required
:read-write
:link
:empty
:lang(en)
:lang(fr)
:is()
:is(h1, :bogus(a, b), [x="),"]y, b)
:not()
:not(h1, :bogus)
:has(:has(a))
:has(:is(:has(a), b))
tr:has(> td + td button):has(~ tr)
a::before, h1
a:after
a::before b
a::bogus
a,
> a
a >
a > > b
a)
a:first
template a
"""


@pytest.fixture
def shop(browser, site):
    site.pages["/"] = SHOP.read_text()
    browser.get(site.url)
    return browser


def test_corner_cases(shop, build):
    requests = [["xpath", line, -1] for line in XPATHS.split("\n")[:-1]]
    requests += [["css selector", line, -1] for line in SELECTORS.split("\n")[:-1]]
    theirs = shop.execute_script(ASK, requests)
    assert not "\n".join(
        map(str, disagreements(requests, ask_limpet(build, SHOP, requests), theirs))
    )


def test_generated_locators(shop, build):
    requests = Maker(shop.execute_script(DESCRIBE), random.Random(1)).requests(2000)
    theirs = shop.execute_script(ASK, requests)
    assert sum(isinstance(found, list) and len(found) > 0 for found in theirs) > 1000
    assert not "\n".join(
        map(str, disagreements(requests, ask_limpet(build, SHOP, requests), theirs))
    )


def test_what_the_driver_does_itself(shop, build):
    links = ["Home", "home", " Home", "Cart 3", "Cart", "Hilfe für 😀 alle", "Logo", "Back", ""]
    requests = [[by, text, -1] for by in ("link text", "partial link text") for text in links]
    requests += [["tag name", tag, -1] for tag in ("LI", "svg", "clipPath", "*", "my-tag")]
    requests += [["xpath", "//svg:clipPath", -1], ["xpath", "//svg:*", -1]]
    everything = shop.find_elements("css selector", "*")
    theirs = [[everything.index(e) for e in shop.find_elements(*r[:2])] for r in requests]
    assert not "\n".join(
        map(str, disagreements(requests, ask_limpet(build, SHOP, requests), theirs))
    )
