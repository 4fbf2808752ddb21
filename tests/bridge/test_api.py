"""The bridge as docs/bridge.md defines it."""

import json
import sys

import pytest

CLIENT = """
import os, sys, urllib.error, urllib.request
opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
try:
    answer = opener.open(os.environ["LIMPET_CONTROL"] + sys.argv[1], sys.argv[2].encode())
except urllib.error.HTTPError as refusal:
    answer = refusal
print(answer.status, answer.read().decode())
"""


def post(limpet, route, **fields):
    result = limpet("run", "--", sys.executable, "-c", CLIENT, route, json.dumps(fields))
    status, body = result.stdout.split(" ", 1)
    return int(status), json.loads(body)["value"], result.stderr


def test_another_version_is_refused_aloud(limpet):
    status, _, said = post(limpet, "/test", version=2, name="a test")
    assert status == 400
    assert "version 2 of the bridge" in said


@pytest.mark.parametrize(
    ("given", "timeout", "allowed"),
    [
        ({"timeout": 5000}, 5000, 4000),
        ({"timeout": 60000}, 60000, 10000),
        ({"testTimeout": 10000}, 5000, 4000),
        ({}, 0, 10000),
    ],
)
def test_limpet_plans_the_wait(limpet, given, timeout, allowed):
    status, plan, _ = post(limpet, "/prepare", using="css selector", locator="#a", **given)
    assert (status, plan["timeout"], plan["allowed"]) == (200, timeout, allowed)
