"""Small pages on unrelated subjects, for the tests of `limpet links`."""


def page(title, body, head=""):
    return (
        f'<!DOCTYPE html><meta charset="utf-8"><title>{title}</title>{head}<h1>{title}</h1>{body}'
    )


TEA_TEXT = """<p>Green tea turns bitter in boiling water, so let the kettle cool to about eighty
degrees before you pour. Use two grams of leaves for each cup, and steep them for two minutes.</p>
<p>Good leaves give three infusions. Keep the tin closed and away from light, and warm the pot
first, because cold porcelain takes the heat that the leaves need to open.</p>"""
BICYCLE_TEXT = """<p>Take the wheel off the frame and lever the tyre from the rim. Pump up the inner
tube and listen for the hiss, then roughen the rubber around the hole with sandpaper.</p>
<p>Spread the glue thinly, press the patch down for a minute, and feel inside the tyre for thorns
or glass before you fit everything back and tighten the axle.</p>"""

TEA = page("Brewing green tea", f'<div id="yes">{TEA_TEXT}</div>')
BICYCLE = page("Mending a bicycle puncture", BICYCLE_TEXT)


def redirect(location, status=301):
    return status, {"Location": location}, ""
