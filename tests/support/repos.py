"""Real git repositories. No identity is set in them or in the home."""

import subprocess


def git(repo, *words):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    return subprocess.check_output(["git", *identity, *words], cwd=repo, stdin=subprocess.DEVNULL, text=True).strip()


def new_repo(folder):
    folder.mkdir()
    (folder / "keep").write_text("as committed\n")
    (folder / ".gitignore").write_text("*.log\n")
    for words in (["init", "-q"], ["add", "."], ["commit", "-m", "First"]):
        git(folder, *words)
    return folder
