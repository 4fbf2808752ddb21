"""limpet.ini as people type it, and which of flag, variable and file wins."""

import pytest

PLAIN = "[store]\nstore = {}\n"


@pytest.fixture
def asked_for(limpet, tmp_path):
    """What `limpet store list` says with these settings; it names the store that it lacks."""

    def ask(settings, *flags, **options):
        (tmp_path / "limpet.ini").write_bytes(settings.encode())
        return limpet("store", "list", *flags, **options).stderr

    return ask


@pytest.mark.parametrize(
    "settings",
    [
        PLAIN.format("café #1"),
        "\ufeff\r\n[ Store ]\r\n\r\nSTORE=café #1\r\n",
        "; shared\nstore = 'café #1'\n[run]\nstore = other",
        "[limpet]  # for all\nstore =\u00a0café #1  # it's here\n",
        PLAIN.format('"café #1" ; quoted'),
    ],
)
def test_spellings(asked_for, settings):
    assert asked_for(settings).endswith(" in café #1\n")


def test_a_flag_beats_a_variable_which_beats_the_file(asked_for):
    settings, variable = PLAIN.format("file"), {"LIMPET_STORE": "variable"}
    assert asked_for(settings, env=variable).endswith(" in variable\n")
    assert asked_for(settings, "--store=flag", env=variable).endswith(" in flag\n")


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ("[runs]\nmask = p", ":1: [runs] is neither"),
        ("[run]\nmsak = p", ":2: 'limpet run' has no setting 'msak'"),
        ("masks = p", ":1: 'limpet run' has no setting 'masks'"),
        ("mask p", ":1: expected 'name = value'"),
    ],
)
def test_a_mistyped_mask_stops_the_run(limpet, tmp_path, settings, cause):
    (tmp_path / "limpet.ini").write_text(settings)
    result = limpet("run", "--", "true")
    assert result.returncode == 2
    assert cause in result.stderr


@pytest.mark.parametrize(
    ("flags", "is_written"),
    [
        (["--dry-run=false"], True),
        (["--dry-run", "--dry-run=0"], True),
        (["--dry-run=no", "--dry-run"], False),
        (["--dry-run=True"], False),
        (["--dry-run=maybe"], False),
    ],
)
def test_a_switchs_value_is_obeyed_or_refused(limpet, tmp_path, flags, is_written):
    (tmp_path / "page.html").write_text("<button>Go</button>")
    result = limpet("hooks", "inject", "page.html", *flags)
    assert ("x-test" in (tmp_path / "page.html").read_text()) == is_written
    assert ("must be true or false" in result.stderr) == ("--dry-run=maybe" in flags)


def test_the_suites_own_flags_are_left_to_it(limpet):
    assert limpet("run", "echo", "--no-heal=x").stdout == "--no-heal=x\n"
