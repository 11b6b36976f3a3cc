import pytest

from qflow.errors import QflowError
from qflow.workspace.checkout import BranchMoved, PushRefused
from tests.standin.bare import Executable, Symlink


@pytest.fixture
def pull(github):
    base = {
        "run": Executable("old\n"),
        "gone": "x\n",
        "link": Symlink("run"),
        ".gitattributes": "*.csv text eol=crlf\n",
    }
    return github.seed(base, {"a.csv": "a\n"})


@pytest.fixture
def checkout(pull, new_job):
    with new_job().checkout(pull.head) as checkout:
        yield checkout


def push(checkout, branch, files=None):
    sha = checkout.commit(files or {"a.csv": b"b\r\n"}, "Fix", ["a change"], [("Qflow-Test", "1")])
    checkout.push(sha, branch, checkout.sha)
    return sha


def test_a_commit_holds_only_the_given_files(github, pull, checkout):
    (checkout.root / "bystander").write_text("x")
    assert push(checkout, pull.branch, {"a.csv": b"b\r\n", "run": b"new\n", "gone": None}) == pull.head
    changes = github.repo.bare.git("diff-tree", "-r", checkout.sha, pull.head).splitlines()
    assert [(line.split()[1], line.split()[-1]) for line in changes] == [
        ("100644", "a.csv"),
        ("000000", "gone"),
        ("100755", "run"),
    ]
    assert pull.read("a.csv") == "b\n"


def test_a_branch_that_moved_is_not_overwritten(github, pull, checkout):
    github.move_branch(pull)
    with pytest.raises(BranchMoved):
        push(checkout, pull.branch)
    assert pull.commits()[-1].message.startswith("Add notes")


def test_a_branch_that_was_rewound_is_not_pushed_over(github, pull, checkout):
    github.repo.bare.set_ref(f"refs/heads/{pull.branch}", pull.base_sha)
    with pytest.raises(BranchMoved):
        push(checkout, pull.branch)


@pytest.mark.parametrize("after", [False, True])
def test_a_push_that_reports_failure_lands_once(github, pull, checkout, after):
    fault = github.fail(502, "POST .*git-receive-pack", after=after)
    assert push(checkout, pull.branch) == pull.head
    assert (fault.fired, len(pull.commits())) == (1, 2)


def test_a_read_only_token_is_told_what_to_add(github, pull, checkout):
    github.read_only()
    with pytest.raises(PushRefused) as refusal:
        push(checkout, pull.branch)
    assert "`contents: write`" in refusal.value.help


def test_the_default_branch_is_never_pushed_to(checkout):
    with pytest.raises(PushRefused, match="default branch"):
        push(checkout, "main")


@pytest.mark.parametrize("name", [".github/workflows/ci.yml", "../x", ".git/config", "link"])
def test_some_files_are_never_committed(checkout, name):
    with pytest.raises(QflowError, match="does not commit"):
        checkout.commit({name: b"x"}, "Fix")


def test_what_the_repository_s_code_plants_in_git_never_runs(github, pull, checkout):
    ran = checkout.root / "ran"
    with checkout.shell() as shell:
        assert github.token.value not in shell.run("cat .git/config; env").output
        planted = f"git config filter.x.clean 'touch {ran}; cat'; echo '* filter=x' > .gitattributes"
        assert shell.run(planted).ok
    push(checkout, pull.branch)
    assert not ran.exists()
