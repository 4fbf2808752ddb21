"""`limpet models` against a hub on loopback, and model folders that are damaged."""

import os
import pty
import shutil
import subprocess
from pathlib import Path

import pytest
from support.site import Site, self_signed

NAME = "all-MiniLM-L6-v2"
REVISION = "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
REMOTE = f"/sentence-transformers/{NAME}/resolve/{REVISION}/"


@pytest.fixture
def weights():
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    folder = cache / "limpet/models" / NAME
    if not (folder / "model.safetensors").exists():
        pytest.skip(f"{NAME} is not on disk; run 'limpet models fetch'")
    return folder


def files(folder):
    return [path.relative_to(folder) for path in folder.rglob("*") if path.is_file()]


@pytest.fixture
def kept(tmp_path):
    yield tmp_path / "my cäche/limpet/models" / NAME
    shutil.rmtree(tmp_path / "my cäche", ignore_errors=True)


@pytest.fixture
def models(limpet, site, kept):
    def run(*arguments, env=None, **options):
        usual = {"XDG_CACHE_HOME": str(kept.parents[2]), "HF_ENDPOINT": site.url + "/"}
        unset = dict.fromkeys(["HF_HOME", "HF_HUB_CACHE", "HF_HUB_OFFLINE", "HF_TOKEN"], "")
        return limpet("models", *arguments, env=unset | usual | (env or {}), **options)

    return run


def test_fetch_follows_redirects_and_keeps_the_token_from_other_hosts(models, site, weights, kept):
    tokens = {"hub": set(), "mirror": set()}

    def redirect(request):
        tokens["hub"].add(request.headers["Authorization"])
        return 302, {"Location": mirror.url + request.path}, ""

    def serve(request):
        tokens["mirror"].add(request.headers["Authorization"])
        return (weights / request.path.removeprefix(REMOTE)).read_bytes()

    assert models("list").stdout.count("not fetched") == 3
    terminal, program_side = pty.openpty()
    with Site() as mirror:
        for path in files(weights):
            site.pages[f"{REMOTE}{path}"] = redirect
            mirror.pages[f"{REMOTE}{path}"] = serve
        result = models(
            "fetch", NAME, env={"HF_TOKEN": "secret"}, capture_output=False, stderr=program_side
        )
    assert result.returncode == 0
    assert f"% {NAME}".encode() in os.read(terminal, 65536)
    assert tokens == {"hub": {"Bearer secret"}, "mirror": {None}}
    assert str(kept) in models("list").stdout

    site.pages.clear()
    again = models("fetch", NAME)
    assert (again.returncode, again.stderr) == (0, "")


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ("x" * 612, "checksum"),
        ("x", "checksum"),
        ("x" * 613, "longer than"),
        ((403, {}, ""), "403"),
        ((302, {"Location": "file:///nothing"}, ""), "file"),
    ],
    ids=["altered", "short", "long", "refused", "redirect to a file"],
)
def test_a_wrong_download_leaves_nothing(models, site, kept, answer, message):
    site.pages[REMOTE + "config.json"] = answer
    result = models("fetch")
    assert result.returncode == 2
    assert f"config.json of {NAME}" in result.stderr
    assert message in result.stderr
    assert files(kept) == []


@pytest.mark.slow
def test_local_copies_need_no_hub_and_mend_damage(models, weights, kept, tmp_path):
    offline = {"HF_HUB_OFFLINE": "TRUE"}
    assert "HF_HUB_OFFLINE is set" in models("fetch", env=offline).stderr
    (tmp_path / "a copy #1").symlink_to(weights)
    assert models("fetch", NAME, "--from", "a copy #1", env=offline).returncode == 0

    (kept / "config.json").write_text("x" * 612)
    snapshots = tmp_path / f"home/hub/models--sentence-transformers--{NAME}/snapshots"
    snapshots.mkdir(parents=True)
    (snapshots / REVISION).symlink_to(weights)
    assert models("fetch", NAME, "--verify", env=offline | {"HF_HOME": "home"}).returncode == 0
    assert (kept / "config.json").read_bytes() == (weights / "config.json").read_bytes()


@pytest.mark.parametrize("arguments", [["fetch", "nonesuch"], ["fetch", "--from=."], ["get"]])
def test_wrong_arguments_are_refused(models, arguments):
    result = models(*arguments)
    assert result.returncode == 2
    assert "cannot fetch" not in result.stderr


def replace(old, new):
    return lambda content: content.replace(old, new)


DAMAGE = {
    "cut short": ("model.safetensors", lambda content: content[:100_000]),
    "not a safetensors file": ("model.safetensors", lambda _: b"version https://git-lfs"),
    "not in 32-bit floats": ("model.safetensors", lambda c: c[:20_000].replace(b"F32", b"F16")),
    "does not have the shape": ("config.json", replace(b"1536", b"1544")),
    "layer.6.attention.self.query.weight is missing": ("config.json", replace(b": 6,", b": 7,")),
    "past the limits": ("config.json", replace(b": 6,", b": 6000,")),
    "BERT or DistilBERT": ("config.json", replace(b'"bert"', b'"mpnet"')),
    "mean pooling": ("1_Pooling/config.json", replace(b"false", b"true")),
    "Transformer and Pooling": ("modules.json", replace(b".Normalize", b".LayerNorm")),
    "max_seq_length": ("sentence_bert_config.json", replace(b"256", b"513")),
    "not valid JSON": ("tokenizer.json", lambda content: content[:5000]),
    "no row in the model": ("tokenizer.json", replace(b":30521", b":30522")),
    "WordPiece or": ("tokenizer.json", replace(b'"WordPiece"', b'"BPE"')),
}


@pytest.mark.parametrize("message", DAMAGE)
def test_a_damaged_folder_is_refused_by_name(build, weights, tmp_path, message):
    name, damage = DAMAGE[message]
    shutil.copytree(weights, tmp_path / "model", copy_function=os.symlink)
    (tmp_path / "model" / name).unlink()
    (tmp_path / "model" / name).write_bytes(damage((weights / name).read_bytes()))
    command = [build / "tests/probe_encode", "vectors", tmp_path / "model"]
    result = subprocess.run(command, input='"a"', capture_output=True, text=True)
    assert result.returncode == 2
    assert message in result.stderr
    assert f"{tmp_path}/model/" in result.stderr


def test_fetch_trusts_the_authorities_in_ssl_cert_file(models, tmp_path):
    tls, trust = self_signed(tmp_path)
    with Site(tls) as hub:
        hub.pages[REMOTE + "config.json"] = "x"
        assert "certificate" in models("fetch", env={"HF_ENDPOINT": hub.url}).stderr
        assert "checksum" in models("fetch", env={"HF_ENDPOINT": hub.url} | trust).stderr
