"""The pages of the speed benchmarks: a table of orders, with a button in each row."""

import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
sys.path.insert(0, str(ROOT / "tests"))

ELEMENTS_IN_ROW = 7
CLOCK = """<p>It is <span id=clock></span></p>
<script>setInterval(() => clock.textContent = new Date().toISOString(), 50)</script>"""


def page(number: int, elements: int = 1500, has_clock: bool = False, prefix: str = "r") -> str:
    rows = "".join(
        f"<tr id={prefix}{row}><td>Order {number}-{row}"
        f"<td><a href=/orders/{row}>Customer {row}</a>"
        f"<td>{row * 7}.00<td><button onclick='this.textContent=`Shipped`'>Ship</button>"
        for row in range(elements // ELEMENTS_IN_ROW)
    )
    head = f"<!doctype html><title>Orders</title><h1>Orders, page {number}</h1>"
    return f"{head}{CLOCK if has_clock else ''}<table>{rows}</table>"
