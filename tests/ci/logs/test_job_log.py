import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from qflow.ci.failure import Error, ErrorType, Failure
from qflow.ci.logs import read_log
from qflow.ci.logs.paths import locate_all
from tests.ci.runner_log import TIME, job_log, step

TSC = "##[error]src/a.ts(3,1): error TS2304: Cannot find name 'é'."
NONE = "(from versions: none)"


def read(*steps, **options):
    return read_log([job_log(*steps, **options)])


def test_only_failed_steps_count():
    failure = read(step("tsc || true", TSC, 0), step("npm ci\nnpm run types", TSC.replace("a.ts", "b.ts"), 2))
    [failed] = failure.steps
    assert (failed.command, failed.exit_code, failed.errors[0].place) == ("npm ci\nnpm run types", 2, "src/b.ts:3")
    assert not read(step("tsc || true", TSC, 0)).steps


def test_an_action_fails_by_its_error_line():
    [failed] = read(f"##[group]Run acme/types@v1\nwith:\n##[endgroup]\n{TSC}\n").steps
    assert (failed.command, failed.errors[0].code) == ("acme/types@v1", "TS2304")


def test_quoted_marks_do_not_start_or_fail_steps():
    assert not read(step("cat notes", "see ##[error]Process completed with exit code 1.", 0)).steps


def test_a_self_hosted_workspace_is_removed():
    output = "would reformat /srv/ci (2)/app/a.py"
    assert read(step("black .", output), workspace="/srv/ci (2)/app").errors[0].file == "a.py"


def test_logs_saved_by_gh_and_plain_output_read_the_same():
    log = job_log(step("tsc", TSC))
    from_gh = b"".join(b"build\tRun tsc\t" + line for line in log.splitlines(keepends=True))
    assert read_log([from_gh]) == read_log([log])
    assert read_log([TSC.removeprefix("##[error]").encode()]).errors == read_log([log]).errors


def test_an_error_repeated_across_a_matrix_counts_once():
    linux = read_log([job_log(step("tsc", TSC))], "linux")
    windows = read_log([job_log(step("tsc", TSC.replace("/", "\\")))], "windows")
    assert len(Failure(linux.steps + windows.steps).errors) == 1


def test_an_unknown_failure_shows_its_last_useful_lines():
    output = "> app@1 check\n\nchecking\nlicence check failed: left-pad\nsee above\nnpm error code 1"
    [error] = read(step("npm run check", output)).errors
    assert (error.tool, error.message) == ("unknown", "licence check failed: left-pad")
    assert error.detail == "checking\nlicence check failed: left-pad\nsee above"


@pytest.mark.parametrize(
    ("output", "flaky"),
    [
        ("npm error code ECONNRESET\nnpm error network aborted", True),
        (" ERR_PNPM_FETCH_502  GET https://registry.example.test/a: Bad Gateway - 502", True),
        (" ERR_PNPM_FETCH_429  GET https://registry.example.test/a: Too Many Requests - 429", True),
        ('go: example.test/a@v1.0.0: Get "https://proxy.example.test/a/@v/v1.0.0.info": EOF', True),
        ("curl: (6) Could not resolve host: example.test", True),
        ("write error: No space left on device", True),
        (
            "WARNING: Retrying (Retry(total=0)) after connection broken by 'ReadTimeoutError(x)': /simple/a/\n"
            "ERROR: Could not find a version that satisfies the requirement a (from versions: none)",
            True,
        ),
        ("ERROR: Could not find a version that satisfies the requirement a (from versions: none)", False),
        (f"ERROR: Could not find a version that satisfies the requirement idna==3.7 {NONE}", True),
        (
            f"ERROR: Ignored the following versions: 3.7\nERROR: Could not ... satisfies the requirement idna {NONE}",
            False,
        ),
        ("Error: ERR_PNPM_FETCH_503\n\n  × installing dependencies\n  ╰─▶ GET /ms: Service Unavailable - 503", True),
        (
            "bun install v1.5.0\nerror: GET https://registry.example.test/ms - 503\nerror: ms@2.1.1 failed to resolve",
            True,
        ),
        ("npm warn retry ECONNRESET\nnpm error code E404\nnpm error 404 Not Found", False),
        ("warning: ETIMEDOUT, retrying in 1s\nthe schema is out of date", False),
        ("FAILED tests/test_a.py::test_b - OSError: 503 Service Unavailable", False),
        (f"ECONNRESET\n{TSC}", False),
    ],
)
def test_flakes(output, flaky):
    assert read(step("make", output)).flaky is flaky


def test_a_lost_runner_is_a_flake():
    assert read(step("npm test", "##[error]The runner has received a shutdown signal.", 0)).flaky


@given(st.integers(1, 200))
def test_where_the_download_is_cut_does_not_matter(size):
    log = job_log(step("npm ci", "added 1 package", 0), step("tsc", TSC))
    assert read_log(log[start : start + size] for start in range(0, len(log), size)) == read_log([log])


def test_a_long_log_is_read_in_bounded_memory_and_keeps_an_error_in_its_middle():
    def chunks():
        start, _, end = job_log(step("make", "MIDDLE")).partition(f"{TIME}MIDDLE\n".encode())
        yield start
        for number in range(60):
            noise = f"{TIME}request {number} was served in good time\n" * 500 + f"{TIME}Error: retry {number}\n"
            yield noise.encode() * 30
            yield f"{TIME}{TSC}\n".encode() if number == 40 else b""
        yield end

    tracemalloc.start()
    failure = read_log(chunks())
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert [error.place for error in failure.errors] == ["src/a.ts:3"]
    assert peak < 50_000_000
    assert "more than 2 MB" in failure.cuts[0]


def test_each_limit_that_is_reached_is_named():
    many = "".join(f"a.ts({line},1): error TS1: no\n" for line in range(1, 5002))
    assert "5,000 errors" in read(step("tsc", many)).cuts[0]
    assert "20 steps" in read(*[step("tsc", TSC)] * 21).cuts[0]
    assert not read(*[step("tsc", TSC)] * 20).cuts


@pytest.mark.parametrize(
    ("shown", "placed"),
    [("src/only.ts", "web/src/only.ts"), ("/app/web/src/only.ts", "web/src/only.ts"), ("src/both.ts", "src/both.ts")],
)
def test_a_logged_file_is_placed_only_when_one_file_fits(shown, placed):
    files = {"web/src/only.ts", "web/src/both.ts", "api/src/both.ts"}
    assert locate_all([Error(ErrorType.TYPE, "tsc", "", shown)], files)[0].file == placed


def test_a_failure_that_a_composite_action_allows_is_none():
    allowed = step("mypy .", TSC) + "##[end-action id=a;outcome=failure;conclusion=success;duration_ms=5]\n"
    fatal = step("tsc", TSC) + "##[end-action id=b;outcome=failure;conclusion=failure;duration_ms=5]\n"
    assert [failed.command for failed in read(allowed, fatal).steps] == ["tsc"]


def test_the_log_gives_each_steps_time_and_the_versions_that_were_set_up():
    python = "##[group]Run actions/setup-python@v6\n##[endgroup]\nSuccessfully set up CPython (3.12.4)\n"
    lines = (python + step("ruff check .", "fine", 0) + step("tsc", TSC)).splitlines()
    log = "".join(f"2027-01-02T03:04:{second:02}.1234567Z {line}\n" for second, line in enumerate(lines))
    failure = read_log([log.encode()], "lint")
    assert (failure.steps[0].seconds, failure.timings["lint", "Run ruff check ."]) == (5, 5)
    assert failure.steps[0].versions == (("python", "3.12"),)
