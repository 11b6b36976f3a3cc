RUFF = "ruff check --select EXE ."


def make_executable(broken, name):
    broken.shell(f"chmod +x {name} && git -c user.name=t -c user.email=t@example.test commit -qam mode")


def test_a_files_mode_follows_its_shebang(broken):
    broken.make({"tool.py": "#!/usr/bin/env python3\n", "library.py": "A = 1\n"}, RUFF)
    make_executable(broken, "library.py")
    assert broken.repair().modes == {"tool.py": True, "library.py": False}
    assert broken.shell(RUFF).returncode == 0


def test_a_script_that_ci_may_not_start_is_made_executable(broken):
    broken.make({"scripts/lint.sh": "#!/bin/sh\nruff check .\n", "a.py": "A = 1\n"}, "./scripts/lint.sh")
    assert broken.repair().modes == {"scripts/lint.sh": True}
    assert broken.shell("./scripts/lint.sh").returncode == 0
