"""klaus 3.0.1, a Git viewer: each file of `git ls-files` at the head. Commits count neither way,
and nor does the repository's front page."""

from benchmarks.corpus.material import history
from benchmarks.corpus.workshop import HOST, Site

PORT = 18604
DEBIAN = ["git"]


def build(workshop):
    def git(*words, **variables):
        who = ("-c", "user.name=editor1", "-c", "user.email=editor1@code.example")
        return workshop.run("git", "-C", "mail", *who, *words, **variables)

    workshop.pip("klaus==3.0.1")
    workshop.run("git", "init", "--initial-branch=main", "mail")
    for day, (message, files) in enumerate(history("email", "importlib", "dbm", "tomllib")):
        for name, text in files.items():
            workshop.write(f"mail/{name}", text)
        git("add", ".")
        date = f"{1704700000 + day * 86400} +0000"
        git("commit", "-m", message, GIT_AUTHOR_DATE=date, GIT_COMMITTER_DATE=date)
    commits, files = git("rev-list", "main").split(), git("ls-files").split()
    same = {}
    for name in files:
        changed = commits.index(git("rev-list", "-1", "main", "--", name).strip())
        for commit in ["HEAD", *commits[: changed + 1]]:
            same[f"/mail/blob/{commit}/{name}"] = f"/mail/blob/main/{name}"
    return Site(
        ["klaus", "--host", HOST, "--port", str(workshop.port), "--site-name", "Code", "mail"],
        [f"/mail/blob/main/{name}" for name in files],
        same=same,
        either=["/mail/", *(f"/mail/commit/{commit}/" for commit in ["main", *commits])],
    )
