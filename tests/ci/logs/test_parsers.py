import textwrap
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from qflow.ci.logs import parse_output, read_log
from tests.ci.runner_log import WORKSPACE, job_log, step

SAMPLES = {
    path.stem: path.read_text(encoding="utf-8") for path in sorted(Path(__file__).with_name("samples").glob("*.txt"))
}
PREFIXES = {
    "docker": lambda line: f"#12 3.141 {line}",
    "compose": lambda line: f"web-1  | {line}",
    "turbo": lambda line: f"@shop/web:check: {line}",
    "turbo in docker": lambda line: f"#7 0.5 web:check: {line}",
}


def sample(name):
    expected, _, rest = SAMPLES[name].partition("$ ")
    command, _, output = rest.partition("\n")
    return expected.splitlines(), command, output


def found(log):
    return [
        f"= {e.type.word} {e.tool} {'/'.join(filter(None, [e.directory, e.place])) or '-'} {e.code or ''}".strip()
        for e in read_log([log]).errors
    ]


@pytest.mark.parametrize("name", SAMPLES)
def test_real_output(name):
    expected, command, output = sample(name)
    assert found(job_log(step(command, output))) == expected


@pytest.mark.parametrize("prefix", PREFIXES)
def test_line_prefixes_change_nothing(prefix):
    for name in SAMPLES:
        expected, command, output = sample(name)
        prefixed = "\n".join(map(PREFIXES[prefix], output.split("\n")))
        assert found(job_log(step(command, prefixed))) == expected, name


def test_windows_paths_and_line_ends_change_nothing():
    for name in SAMPLES:
        expected, command, output = sample(name)
        output = output.replace(f"file://{WORKSPACE}", "file:///D:/a/app/app").replace(
            f"{WORKSPACE}/", "D:\\a\\app\\app\\"
        )
        log = job_log(
            step(command, output.replace("src/", "src\\")),
            workspace="D:\\a\\app\\app",
        )
        if not name.startswith("go-test"):
            assert found(log.replace(b"\n", b"\r\n")) == expected, name


def test_the_padding_of_a_copy_from_a_screen_changes_nothing():
    for name in SAMPLES:
        expected, command, output = sample(name)
        assert found(job_log(step(command, output.replace("  ", "\xa0 ").replace("\n", "   \n")))) == expected, name


def test_messages_keep_what_fixers_and_readers_need():
    def first(name):
        return parse_output(sample(name)[2], Path(WORKSPACE))[0]

    assert "pip install types-PyYAML" in first("mypy").detail
    assert (first("jest").test, first("jest").detail) == ("cart › adds", "Expected: 3\nReceived: 2")
    assert first("pytest-syntax").message == "SyntaxError: invalid syntax"
    assert first("vitest-3").message == "Error: Cannot find module './gone' imported from 'src/lost.ts'"
    assert first("eslint").message == "'console' is not defined"


def test_local_output_is_placed_from_the_root(tmp_path):
    shown = ["src/a.ts", f"{tmp_path}/web/src/b.ts", f"{tmp_path}/lib/c.ts"]
    output = "".join(f"{file}(1,2): error TS1: no\n" for file in shown)
    files = [error.file for error in parse_output(output, tmp_path, "web")]
    assert files == ["web/src/a.ts", "web/src/b.ts", "lib/c.ts"]


def test_a_package_is_found_behind_a_task_runner(tmp_path):
    for package in "ab":
        (tmp_path / f"packages/{package}/src").mkdir(parents=True)
        (tmp_path / f"packages/{package}/src/index.ts").touch()
    files = [error.file for error in parse_output(sample("pnpm-recursive")[2], tmp_path)]
    assert files == ["packages/a/src/index.ts", "packages/b/src/index.ts"]


LINES = sorted({line for text in SAMPLES.values() for line in text.split("\n")})


@settings(max_examples=150)
@given(st.lists(st.sampled_from(LINES) | st.text(max_size=20), max_size=40))
def test_any_failed_step_has_an_error(lines):
    assert read_log([job_log(step("make", "\n".join(lines)))]).errors


@settings(max_examples=150)
@given(st.sampled_from(list(SAMPLES)), st.floats(0, 1))
def test_output_that_was_cut_short_still_reads(name, share):
    _, command, output = sample(name)
    assert read_log([job_log(step(command, output[: int(len(output) * share)]))]).errors


@pytest.mark.parametrize("indent", ["  ", "    ", "\t"])
def test_an_indent_changes_nothing(indent):
    for name in SAMPLES:
        expected, command, output = sample(name)
        assert found(job_log(step(command, textwrap.indent(output, indent)))) == expected, name


def test_lines_that_end_in_a_carriage_return_alone_change_nothing():
    for name in SAMPLES:
        expected, command, output = sample(name)
        assert found(job_log(step(command, output)).replace(b"\n", b"\r")) == expected, name


@pytest.mark.parametrize(
    "line",
    [
        f"##[error]{WORKSPACE}/docs/a.md:3:9: Use the active voice",
        "##[error]docs/a.md(3,9): Use the active voice",
        "::error file=docs/a.md,line=3,title=Style%3A voice::Use the active voice",
    ],
)
def test_an_annotation_places_an_unknown_tools_error(line):
    [error] = read_log([job_log(step("house-style", f"{line}\n##[error]at 12:30:01: gave up"))]).errors
    assert (error.place, error.message) == ("docs/a.md:3", "Use the active voice")


def test_conflict_markers_that_no_tool_quoted_are_found_in_the_file(tmp_path):
    (tmp_path / "a.py").write_text("x = 1\n<<<<<<< HEAD\ny = 1\n=======\ny = 2\n>>>>>>> main\n")
    (tmp_path / "b.py").write_text("x = (\n")
    places = ("a.py:2", "a.py:4", "a.py:6", "b.py:1")
    errors = parse_output("".join(f"{place}: error: Expected a statement  [syntax]\n" for place in places), tmp_path)
    assert [(error.tool, error.place) for error in errors] == [("merge-conflict", "a.py:2"), ("mypy", "b.py:1")]


def test_indented_errors_are_all_found_in_a_long_output():
    errors = "".join(f"    app/module_{number}.py:1:1: F401 `os` imported but unused\n" for number in range(2000))
    assert len(parse_output(f"Running the tasks\n{errors}1 task did not pass\n", Path(WORKSPACE))) == 2000
