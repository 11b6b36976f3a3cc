"""Every fixer, in the order in which they are tried."""

from qflow.ci.fixers import linters, lock_files, long_comments, misspellings, modes, snapshots, stale_directives
from qflow.ci.fixers.failing_check import Fixer
from qflow.ci.fixers.llm.ask import LlmFixer
from qflow.ci.fixers.node import builtins, compiler, loops, members, mocks, suggestions
from qflow.ci.fixers.node import modules as node_modules
from qflow.ci.fixers.node import packages as node_packages
from qflow.ci.fixers.node import unused as node_unused
from qflow.ci.fixers.node import variables as node_variables
from qflow.ci.fixers.python import (
    annotations,
    conversions,
    future,
    keywords,
    late_imports,
    long_strings,
    loose_types,
    names,
    ruff_fixes,
    typos,
    whitespace,
)
from qflow.ci.fixers.python import modules as python_modules
from qflow.ci.fixers.python import packages as python_packages
from qflow.ci.fixers.python import unused as python_unused
from qflow.ci.fixers.python import variables as python_variables
from qflow.llm.gateway import Gateway

# What does not load hides or causes other errors, so it comes first. A misspelt name makes the import of the
# right one look unused, so names come before anything that removes imports. An import is tried before a package.
FIXERS: tuple[Fixer, ...] = (
    modes.fix,
    lock_files.update,
    node_modules.fix,
    python_modules.fix,
    members.fix,
    compiler.fix,
    typos.correct,
    names.define,
    future.add,
    node_packages.add_hinted,
    python_packages.add_hinted,
    conversions.fix,
    annotations.fix,
    linters.fix_as_configured,
    linters.fix_safely,
    linters.run_fix_tasks,
    node_unused.remove,
    python_unused.remove,
    node_variables.fix,
    python_variables.fix,
    late_imports.fix,
    builtins.fix,
    stale_directives.remove,
    misspellings.correct,
    long_comments.wrap,
    long_strings.split,
    ruff_fixes.break_long_lines,
    whitespace.fix,
    ruff_fixes.fix,
    suggestions.offer,
    loops.offer,
    keywords.offer,
    loose_types.offer,
    linters.fix_unsafely,
    mocks.complete,
    snapshots.update,
)
# For errors that an earlier patch caused. Editing more code to suit that patch would only spread the damage.
FOLLOW_UPS: tuple[Fixer, ...] = (
    node_packages.add_hinted,
    python_packages.add_hinted,
    linters.fix_safely,
    whitespace.fix,
)


def last_resorts(gateway: Gateway | None) -> tuple[Fixer, ...]:
    """Fixers that run only when the others can cure nothing more."""
    return (LlmFixer(gateway),) if gateway else ()
