"""Hooked templates still pass each dialect's linter, type checker and formatter."""

import json
import subprocess

import pytest
from support.clients import ROOT

pytestmark = [pytest.mark.slow, pytest.mark.clients]

ESLINT = """
import react from "eslint-plugin-react";
import vue from "eslint-plugin-vue";
export default [
  {files: ["*.jsx"], ...react.configs.flat.recommended, settings: {react: {version: "18"}}},
  {files: ["*.jsx"], rules: {"react/react-in-jsx-scope": "off"}},
  {files: ["*.jsx"], rules: {"jsx-quotes": [2, "prefer-single"]}},
  ...vue.configs["flat/recommended"],
];
"""
REACT = """\
export const Card = () => (
  <form className='card with a name that is long enough to fill its line'>
    <h2>Order</h2>
    <input
      name='quantity-of-the-article'
      placeholder='How many would you like?'
      type='number'
    />
  </form>
);
"""
VUE = """\
<template>
  <button
    class="buy"
    @click="$emit('buy')"
  >
    Buy
  </button>
</template>
"""
SVELTE = '<script lang="ts">export let n: number;</script>\n<p class="count">{n}</p>\n'
TYPED = {"compilerOptions": {"jsx": "preserve", "strict": True, "skipLibCheck": True}}


@pytest.fixture
def tool(tmp_path):
    (tmp_path / "node_modules").symlink_to(ROOT / "build/clients/linters/node_modules")
    (tmp_path / "package.json").write_text("{}")
    (tmp_path / "eslint.config.mjs").write_text(ESLINT)
    (tmp_path / "tsconfig.json").write_text(json.dumps(TYPED))

    def run(command):
        line = f"node_modules/.bin/{command}".split()
        result = subprocess.run(line, cwd=tmp_path, capture_output=True, text=True)
        assert result.returncode == 0, result.stdout + result.stderr

    return run


@pytest.mark.parametrize(
    ("name", "text", "command"),
    [
        ("Card.jsx", REACT, "eslint --max-warnings 0 Card.jsx"),
        ("Card.tsx", REACT, "tsc --noEmit"),
        ("BuyButton.vue", VUE, "eslint --max-warnings 0 BuyButton.vue"),
        ("Count.svelte", SVELTE, "svelte-check --fail-on-warnings"),
    ],
    ids=["eslint-react", "tsc", "eslint-vue", "svelte-check"],
)
def test_a_linter_finds_nothing(limpet, tool, tmp_path, name, text, command):
    (tmp_path / name).write_text(text)
    limpet("hooks", "inject", name)
    assert "data-x-test-" in (tmp_path / name).read_text()
    tool(command)


@pytest.fixture
def formatted(tool, tmp_path):
    (tmp_path / ".prettierrc").write_text('{"jsxSingleQuote": true}')
    (tmp_path / "Card.jsx").write_text(REACT)
    tool("prettier --check Card.jsx")
    return tmp_path / "Card.jsx"


def test_a_file_that_satisfied_prettier_still_does(limpet, tool, formatted, tmp_path):
    patch = limpet("hooks", "inject", "--dry-run", ".").stdout
    assert "\n       type='number'\n" in patch and "\n+      data-x-test-hook-" in patch
    subprocess.run(["git", "apply"], cwd=tmp_path, input=patch, text=True, check=True)
    assert limpet("hooks", "check", ".").returncode == 0
    tool("prettier --check Card.jsx")
    limpet("hooks", "strip", ".")
    assert formatted.read_text() == REACT


@pytest.mark.parametrize("why", ["unformatted", "ignored", "flag", "broken settings"])
def test_otherwise_only_hooks_are_added(limpet, formatted, tmp_path, why):
    if why == "unformatted":
        formatted.write_text(REACT.replace("Card =", "Card  ="))
    if why == "ignored":
        (tmp_path / ".prettierignore").write_text("*.jsx")
    if why == "broken settings":
        (tmp_path / ".prettierrc").write_text("{")
    result = limpet("hooks", "inject", ".", *["--no-prettier"] * (why == "flag"))
    assert result.returncode == 0
    assert ("Prettier failed on Card.jsx" in result.stderr) == (why == "broken settings")
    assert "to fill its line' data-x-test-tpl-" in formatted.read_text()
