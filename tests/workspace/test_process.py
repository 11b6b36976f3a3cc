import subprocess
import sys

from qflow.workspace import process


def test_a_command_that_overruns_is_ended_with_its_children():
    done = process.run(["sh", "-c", "sleep 600 & echo $!; wait"], timeout=0.5)
    assert done.timed_out
    assert not done.ok
    state = subprocess.run(["ps", "-o", "stat=", "-p", done.output.strip()], capture_output=True, text=True).stdout
    assert state.strip()[:1] in ("", "Z")


def test_long_output_keeps_its_start_and_its_end():
    done = process.run([sys.executable, "-c", "print('start', 'x' * 5_000_000, 'end')"], limit=200_000)
    assert done.truncated
    assert done.output.startswith("start")
    assert done.output.endswith("end\n")
    assert len(done.stdout) < 300_000


def test_a_missing_program_is_a_status():
    assert process.run(["no-such-program"]).returncode == process.NOT_FOUND
