def test_an_unknown_command_is_named(limpet):
    result = limpet("nonesuch")
    assert result.returncode == 2
    assert "no command 'nonesuch'" in result.stderr


def test_every_listed_command_has_help(limpet):
    listed = [line.split()[0] for line in limpet("--help").stdout.splitlines() if line[:2] == "  "]
    assert "version" in listed
    for command in listed:
        result = limpet(command, "--help")
        assert (result.returncode, "limpet" in result.stdout) == (0, True), command
