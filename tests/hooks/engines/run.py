"""Django and Jinja. round_trip.py describes what an engine does."""

import re
import sys
from pathlib import Path


class Anything(str):
    """A value that is true, has every attribute and one item, and can be called."""

    do_not_call_in_templates = True

    def __getattr__(self, name):
        if name.startswith(("_", "jinja_", "unsafe_", "alters_", "resolve")):
            raise AttributeError(name)
        return self

    title = property(lambda self: self)  # or it would be str's method

    def __getitem__(self, _):
        return self

    def __call__(self, *_, **__):
        return self

    def __iter__(self):
        return iter([self])


def folders():
    return [
        ".",
        *sorted(map(str, Path().glob("**/templates"))),
        *map(str, Path().glob("**/jinja2")),
    ]


def django_engine():
    import django
    from django.conf import settings

    apps = ["contenttypes", "auth", "admin", "staticfiles"]
    settings.configure(
        INSTALLED_APPS=[f"django.contrib.{app}" for app in apps],
        STATIC_URL="/static/",
        LANGUAGE_CODE="it",  # a hook in a message would bring its English back
        SECRET_KEY="unused",
        TEMPLATES=[
            {"BACKEND": "django.template.backends.django.DjangoTemplates", "DIRS": folders()}
        ],
    )
    django.setup()
    from django import template, urls

    urls.reverse = lambda *_, **__: "/url"
    return lambda path: template.engines["django"].from_string(path.read_text()).render


def jinja_engine():
    import jinja2

    themes = sorted(map(str, Path().glob("**/themes")))
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(folders() + themes),
        extensions=["jinja2.ext.i18n"],
        undefined=jinja2.ChainableUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.install_gettext_callables(str.swapcase, lambda one, *_: one.swapcase())
    environment.filters |= dict.fromkeys(["tobool", "toint", "todim", "slice_index"], str)
    return lambda path: environment.from_string(path.read_text()).render


def main():
    compile_template = {"django": django_engine, "jinja": jinja_engine}[sys.argv[1]]()
    for path in map(Path, sys.stdin.read().splitlines()):
        try:
            render = compile_template(path)
        except Exception as error:
            Path(f"{path}.error").write_text(repr(error))
            continue
        names = set(re.findall(r"[A-Za-z]\w*", path.read_text())) - {"block", "forloop"}
        for number, context in enumerate([{}, dict.fromkeys(names, Anything("1"))]):
            try:
                output = render(context)
            except Exception:  # the template needs real data
                continue
            Path(f"{path}.output{number}").write_text(output)


main()
