import json
import os

import pytest
from support.site import Site


class LoggedPages(dict):
    """Remembers the paths that a site was asked for."""

    def __init__(self):
        super().__init__()
        self.asked = []

    def get(self, path, default=None):
        self.asked.append(path)
        return super().get(path, default)


def serve():
    with Site() as running:
        running.pages = LoggedPages()
        yield running


site = pytest.fixture(serve, name="site")
other_site = pytest.fixture(serve, name="other_site")


@pytest.fixture(autouse=True)
def no_proxy_from_outside(monkeypatch):
    for name in list(os.environ):
        if name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)


@pytest.fixture
def write(tmp_path):
    def save(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    return save


@pytest.fixture
def check(limpet):
    """The results by href."""

    def run(*arguments, **options):
        result = limpet("links", "--format=jsonl", "--retry-wait-time=10ms", *arguments, **options)
        links = [json.loads(line) for line in result.stdout.splitlines()]
        faulty = any(link["status"] in ("broken", "drift") for link in links)
        assert result.returncode == int(faulty), result.stderr
        return {link["href"]: link for link in links}

    return run


@pytest.fixture
def follow(check, write):
    """The result for one link in a local file."""

    def run(href, text="Brewing green tea", *arguments, **options):
        write("source.html", f'<meta charset="utf-8"><p><a href="{href}">{text}</a></p>')
        (link,) = check("source.html", *arguments, **options).values()
        return link

    return run
