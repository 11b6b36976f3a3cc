import pytest

from qflow.errors import QflowError
from qflow.github import git_data
from qflow.job import NothingToDo
from qflow.landing.branch import BranchMoved, Landing, NewCommit, land_on_pull
from tests.standin.bare import Executable, Symlink
from tests.standin.github import is_push

BASE = {
    "run": Executable("old\n"),
    "gone": "x\n",
    "link": Symlink("run"),
    "dos.txt": b"a\r\nb\r\n",
    "big.bin": "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n",
    ".gitattributes": "* text=auto\n*.csv text eol=crlf\n",
}
FIX = NewCommit({"a.csv": b"b\r\n"}, "Fix")


@pytest.fixture
def pull(github):
    return github.seed(BASE, {"a.csv": "a\n"})


@pytest.fixture
def landing(pull, new_job):
    job = new_job()
    with job.checkout(pull.head) as checkout:
        yield Landing(job, checkout, pull.branch, pull.head, job.pull(pull.number))


def test_a_commit_holds_only_the_given_files_with_their_modes(github, pull, landing):
    (landing.checkout.root / "bystander").write_text("x")
    files = {"a.csv": b"b\r\n", "run": b"new\n", "gone": None}
    assert landing.write(NewCommit(files, "Fix", executable={"dos.txt": True})) == pull.head
    changes = github.repo.bare.git("diff-tree", "-r", landing.head, pull.head).splitlines()
    assert [(line.split()[1], line.split()[-1]) for line in changes] == [
        ("100644", "a.csv"),
        ("100755", "dos.txt"),
        ("000000", "gone"),
        ("100755", "run"),
    ]
    assert pull.commits()[-1].trailers == {"Qflow-Pull": "1"}


@pytest.mark.parametrize(
    ("name", "written", "stored"),
    [
        ("a.csv", b"b\r\n", b"b\n"),
        ("dos.txt", b"a\r\nc\r\n", b"a\r\nc\r\n"),
        ("run", "caf\xe9\n".encode("latin-1"), b"caf\xe9\n"),
        ("run", b"", b""),
    ],
)
def test_bytes_are_kept_but_for_what_the_checkout_converted(github, pull, landing, name, written, stored):
    landing.write(NewCommit({name: written}, "Fix"))
    assert github.repo.bare.read(pull.head, name) == stored


def test_a_large_commit_is_sent_in_parts(github, pull, landing, monkeypatch):
    monkeypatch.setattr(git_data, "_BYTES_PER_TREE", 10)
    files = {f"new/{number}": b"12345\n" * number for number in (1, 2, 3)}
    landing.write(NewCommit(files, "Fix"))
    assert {name: pull.read(name).encode() for name in files} == files
    assert len(github.sent("git/trees")) == 3


def test_the_commit_passes_a_ruleset_that_demands_signatures(github, pull, landing):
    github.repo.rules = {"required_signatures"}
    assert landing.write(FIX) == pull.head
    assert "\ngpgsig " in github.repo.bare.git("cat-file", "commit", pull.head)
    assert not github.sent("git-receive-pack")


def test_a_personal_token_is_told_why_its_commit_is_unsigned(github, pull, new_job):
    github.repo.rules = {"required_signatures"}
    github.token = github.add_token("maintainer")
    job = new_job()
    assert land_on_pull(job, job.pull(1), lambda landing: landing.write(FIX)) is None
    assert "an App's" in job.warnings[0].help


@pytest.mark.parametrize("why", ["protected", "ruleset", "base"])
def test_a_long_lived_branch_takes_only_what_was_approved(github, pull, new_job, why):
    if why == "base":
        github.repo.open_pull({"b": "b\n"}, base=pull.branch).state = "closed"
    github.repo.protected = {pull.branch} if why == "protected" else set()
    github.repo.rules = {"deletion"} if why == "ruleset" else set()
    job = new_job()
    assert land_on_pull(job, job.pull(1), lambda landing: landing.write(FIX)) is None
    assert not github.writes
    approved = land_on_pull(
        job, job.pull(1), lambda landing: landing.write(NewCommit(FIX.files, "Fix", is_approved=True))
    )
    assert approved == (None if why == "protected" else pull.head)


def test_a_branch_that_moved_is_not_overwritten(github, pull, landing):
    github.move_branch(pull)
    with pytest.raises(BranchMoved):
        landing.write(FIX)
    assert pull.commits()[-1].message.startswith("Add notes")


def test_a_branch_that_was_rewound_is_not_pushed_over(github, pull, landing):
    github.repo.bare.set_ref(f"refs/heads/{pull.branch}", pull.base_sha)
    with pytest.raises(BranchMoved):
        landing.write(FIX)


def test_work_follows_a_moving_branch_only_so_far(github, pull, new_job):
    fault, job = github.move_branch(pull, times=99), new_job()
    obstacle = land_on_pull(job, job.pull(1), lambda landing: landing.write(FIX) or landing.obstacle)
    assert (obstacle, fault.fired, pull.read("a.csv")) == ("the branch kept moving", 3, "a\n")


def test_nothing_is_pushed_after_a_merge(github, pull, landing):
    pull.state, pull.merged = "closed", True
    with pytest.raises(NothingToDo, match="merged"):
        landing.write(FIX)
    assert github.repo.head(pull.branch) == landing.head


@pytest.mark.parametrize("on", [is_push, "git/trees", "git/commits"])
@pytest.mark.parametrize("after", [False, True])
def test_a_push_that_reports_failure_lands_once(github, pull, landing, on, after):
    fault = github.fail(502, on, after=after)
    assert landing.write(FIX) == pull.head
    assert (fault.fired, len(pull.commits())) == (1, 2)


def test_a_read_only_token_is_told_what_to_add(github, landing):
    github.read_only()
    assert landing.write(FIX) is None
    assert "`contents: write`" in landing.why_not_written


def test_the_default_branch_is_never_pushed_to(github, landing):
    on_main = Landing(landing.job, landing.checkout, "main", github.repo.head())
    assert on_main.write(FIX) is None and "default branch" in on_main.obstacle


@pytest.mark.parametrize("name", [".github/workflows/ci.yml", "../x", ".git/config", "link", "big.bin"])
def test_some_files_are_never_committed(landing, name):
    with pytest.raises(QflowError, match="does not commit"):
        landing.write(NewCommit({name: b"x"}, "Fix"))


def test_what_the_repository_s_code_plants_in_git_never_runs(github, pull, landing):
    ran = landing.checkout.root / "ran"
    with landing.checkout.shell() as shell:
        assert github.token.value not in shell.run("cat .git/config; env").output
        planted = f"git config filter.x.clean 'touch {ran}; cat'; echo '* filter=x' > .gitattributes"
        assert shell.run(planted).ok
    assert landing.write(FIX) == pull.head
    assert not ran.exists()
