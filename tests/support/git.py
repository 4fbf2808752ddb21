import subprocess


def git(folder, *arguments, input=None):
    """Runs git there with a name to commit under, and returns what it printed."""
    identity = ["-c", "user.name=a", "-c", "user.email=a@example.com"]
    command = ["git", "-C", folder, *identity, *arguments]
    return subprocess.check_output(command, input=input).decode(errors="replace").strip()
