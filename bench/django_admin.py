"""Records a suite on the admin site of an old Django, and runs it on a current one.

The locators are those that a recorder writes. Each element also has a key that both releases keep
(a field's name, a link's address), by which every answer is marked right or wrong.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.common.utils import free_port, is_connectable

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT / "tests"))
from support.browser import chrome_options  # noqa: E402

PAGES = [
    "login/",
    "",
    "auth/",
    "auth/user/",
    "auth/user/add/",
    "auth/user/2/change/",
    "auth/user/2/delete/",
    "auth/group/add/",
    "password_change/",
]

PROJECT = """
import sys, django
from django.conf import settings
apps = "admin auth contenttypes sessions messages staticfiles".split()
settings.configure(
    DEBUG=True, SECRET_KEY="benchmark", ROOT_URLCONF=__name__, STATIC_URL="/static/",
    INSTALLED_APPS=["django.contrib." + app for app in apps],
    DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": sys.argv[1]}},
    MIDDLEWARE=["django.contrib." + name for name in ("sessions.middleware.SessionMiddleware",
        "auth.middleware.AuthenticationMiddleware", "messages.middleware.MessageMiddleware")],
    TEMPLATES=[{"BACKEND": "django.template.backends.django.DjangoTemplates", "APP_DIRS": True,
        "OPTIONS": {"context_processors": ["django.template.context_processors.request",
            "django.contrib.auth.context_processors.auth",
            "django.contrib.messages.context_processors.messages"]}}])
django.setup()
from django.contrib import admin
from django.contrib.auth.models import User
from django.core.management import call_command
from django.urls import path
urlpatterns = [path("admin/", admin.site.urls)]
call_command("migrate", verbosity=0)
User.objects.create_superuser("root", "root@example.org", "correct-horse-7")
for name in ("editor", "viewer", "auditor"):
    User.objects.create_user(name, name + "@example.org")
call_command("runserver", sys.argv[2], use_reloader=False)
"""

KEY = """
const key = (e) => {
  const area = e.closest("#header, .breadcrumbs, #nav-sidebar, #changelist-filter, thead, caption");
  const where = area ? area.id || area.className || area.tagName : "content";
  if (e.closest("#logout-form") || /logout/.test(e.href)) return "log out";
  if (e.matches("h1, #site-name")) return `${where} heading`;
  if (e.matches("label, legend")) return `${where} label ${e.textContent.trim()}`;
  if (e.matches("a, button") && /^id_/.test(e.id))
    return e.id.replace("_link", "").replace("_button", "");
  if (e.matches("a")) {
    const role = /^(addlink|changelink|deletelink|cancel)/.exec(e.className.replace("button ", ""));
    const href = e.getAttribute("href");
    const row = e.closest(".form-row, #changelist-filter ul");
    const place = row ? [...document.querySelectorAll(".form-row, #changelist-filter ul")] : [];
    if (/^(#|\\?$|javascript)/.test(href))
      return `${where} ${place.indexOf(row)} ${e.textContent.trim() || e.id}`;
    return `${where} ${e.pathname}${e.search} ${role ? role[0] : ""}`;
  }
  const value = e.matches("[type=checkbox], [type=submit]") ? e.value.replace("\\u2019", "'") : "";
  return `${where} ${e.name || e.id || e.type} ${e.name && e.type == "submit" ? "" : value}`;
};
"""

RECORD = """
const steps = (e, step) => e ? [...steps(e.parentElement, step), step(e)] : [];
const place = (e, among) => [...e.parentNode.children].filter(among).indexOf(e) + 1;
const all = [...document.querySelectorAll("a, input, select, button, h1, label[for]")]
  .filter((e) => e.checkVisibility() && e.offsetWidth);
return all.filter((e) => all.filter((other) => key(other) == key(e)).length == 1).flatMap((e) => [
  ["xpath", "/" + steps(e, (s) => `${s.localName}[${place(s, (c) => c.tagName == s.tagName)}]`)
    .join("/"), key(e)],
  ["css selector", steps(e, (s) => `${s.localName}:nth-child(${place(s, () => true)})`)
    .slice(1).join(" > ").replace(/^body[^ ]*/, "body"), key(e)],
  ...(e.matches("a") && all.filter((a) => a.innerText == e.innerText).length == 1
    && e.innerText.trim() ? [["link text", e.innerText.trim(), key(e)]] : []),
]);
"""


def visit(driver: webdriver.Chrome, url: str) -> Iterator[str]:
    for page in PAGES:
        driver.get(f"{url}/admin/{page}")
        yield page
        if page == "login/":
            driver.find_element("name", "username").send_keys("root")
            driver.find_element("name", "password").send_keys("correct-horse-7\n")
            while "login" in driver.current_url:
                time.sleep(0.1)


def write_locators(url: str, path: Path) -> None:
    with webdriver.Chrome(chrome_options()) as driver:
        found = {page: driver.execute_script(KEY + RECORD) for page in visit(driver, url)}
    path.write_text(json.dumps(found))


def play(url: str, path: Path) -> None:
    """The suite. It prints the key of what each locator gave."""
    locators, answers = json.loads(path.read_text()), []
    with webdriver.Chrome(chrome_options()) as driver:
        for page in visit(driver, url):
            elements = []
            for using, value, _ in locators[page]:
                try:
                    elements.append(driver.find_element(using, value))
                except Exception as error:
                    if "no such element" not in str(error):
                        raise
                    elements.append(None)  # type: ignore[arg-type]
            script = KEY + "return arguments[0].map((e) => e && key(e))"
            answers += driver.execute_script(script, elements)
    print(json.dumps(answers))


@contextmanager
def serve(release: str, folder: Path) -> Iterator[str]:
    packages = ROOT / "build/django" / release
    if not packages.exists():
        install = ["pip", "install", "--quiet", "--target", str(packages), f"Django=={release}"]
        subprocess.run([sys.executable, "-m", *install], check=True)
    port = free_port()
    command = [sys.executable, "-c", PROJECT, str(folder / f"{release}.db"), str(port)]
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, cwd=packages, stdout=quiet, stderr=quiet) as server:
        try:
            while server.poll() is None and not is_connectable(port):
                time.sleep(0.2)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.terminate()


def measure(old: str, new: str, folder: Path) -> int:
    path, summary = folder / "locators.json", folder / "summary.json"
    limpet = [str(ROOT / "build/limpet"), "run", "--summary", str(summary), "--"]

    def run(prefix: list[str], url: str) -> list[str | None]:
        command = [*prefix, sys.executable, __file__, "--play", url, str(path)]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True)
        answers: list[str | None] = json.loads(done.stdout)
        return answers

    with serve(old, folder) as url:
        write_locators(url, path)
        recorded = run(limpet, url)
    with serve(new, folder) as url:
        alone, helped = run([], url), run(limpet, url)
    cases = [
        (page, *case) for page, group in json.loads(path.read_text()).items() for case in group
    ]
    drifted = {entry["locator"] for entry in json.loads(summary.read_text())["drifted"]}

    tally: Counter[str] = Counter()
    for (page, _, value, key), first, bare, answer in zip(
        cases, recorded, alone, helped, strict=True
    ):
        if first != key:
            continue
        if bare is None:
            verdict = (
                "refused" if answer is None else "healed" if answer == key else "healed wrongly"
            )
        elif bare == key:
            verdict = "still work"
        else:
            verdict = "find another element, " + ("listed" if value in drifted else "not listed")
        tally[verdict] += 1
        if verdict not in ("healed", "still work", "find another element, listed"):
            print(f"{verdict}: /{page} {key!r} gave {answer!r}", file=sys.stderr)
    broke = tally["healed"] + tally["refused"] + tally["healed wrongly"]
    print(f"Django {old} to {new}: {tally.total()} locators, {broke} broke")
    for verdict in sorted({"healed wrongly", *tally}):
        print(f"{tally[verdict]:5} {verdict}")
    return 1 if tally["healed wrongly"] else 0


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--old", default="2.2.28")
    parser.add_argument("--new", default="5.2.20")
    parser.add_argument("--keep", type=Path, help="a new folder for the store and the summary")
    parser.add_argument("--play", nargs=2, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.play:
        play(options.play[0], Path(options.play[1]))
    elif options.keep:
        options.keep.mkdir()
        sys.exit(measure(options.old, options.new, options.keep.resolve()))
    else:
        with tempfile.TemporaryDirectory() as scratch:
            sys.exit(measure(options.old, options.new, Path(scratch)))
