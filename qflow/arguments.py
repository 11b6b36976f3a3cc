"""The command line's grammar and help."""

import argparse
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NoReturn

from qflow import __version__
from qflow.errors import QflowError, suggest
from qflow.settings import CONFIG_PATH, FAIL_ON

_FORMATS = ("text", "json", "markdown")
_PLAN_FAIL_ON = ("critical", "major", "minor", "never")
_EXIT_STATUS = (
    "exit status: 0 done, 1 the gate failed or errors remain, 2 wrong call or unusable input, 3 a fault in qflow"
)

AddCommand = Callable[..., argparse.ArgumentParser]


class Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options, formatter_class=argparse.RawDescriptionHelpFormatter, allow_abbrev=False)

    def error(self, message: str) -> NoReturn:
        raise QflowError(message, f"see `{self.prog} --help`")

    def _check_value(self, action: argparse.Action, value: Any) -> None:
        if action.choices is not None and value not in action.choices:
            name = "/".join(action.option_strings) or "the command"
            raise QflowError(f"{name} cannot be `{value}`", suggest(value, action.choices))


def parse(argv: Sequence[str] | None) -> dict[str, Any]:
    namespace, rest = _build().parse_known_args(argv)
    options = vars(namespace)
    flags = options.pop("flags")
    for word in rest:
        if word.startswith("-"):
            raise QflowError(f"{options['command']} has no option `{word}`", suggest(word.partition("=")[0], flags))
        if "scope" not in options:
            raise QflowError(f"`{word}` is one argument too many", f"see `qflow {options['command']} --help`")
        # argparse ends a list at the first option, as in `suite --fix 015`.
        options["scope"] = [*options["scope"], word]
    if options.get("model_url") and not options["model"]:
        raise QflowError("--model-url needs --model", "add `--model openai/NAME`")
    if (options.get("docs") or options.get("source")) and not options["triangulate"]:
        raise QflowError("--docs and --source are read only by --triangulate", "add `--triangulate`")
    if (options.get("approve") or options.get("approved")) and options.get("fix") is False:
        raise QflowError("--approve needs --fix", "add `--fix`")
    return options


def _build() -> Parser:
    parser = Parser(
        prog="qflow",
        description="Repairs red CI runs, triages reviews of test plans and audits test suites.\n"
        "The command line works on local files, and never commits or posts.",
        epilog=_examples("qflow init", "qflow review-suite all", "qflow auto-fix-ci --log ci.log")
        + f"\n\n{_EXIT_STATUS}",
    )
    parser.add_argument("--version", action="version", version=f"qflow {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)

    def add(name: str, purpose: str, *examples: str) -> argparse.ArgumentParser:
        command = commands.add_parser(name, help=purpose, description=purpose, epilog=_examples(*examples))
        command.set_defaults(flags=command._option_string_actions)
        return command

    for define in (_review_suite, _review_plan, _classify_comments, _auto_fix_ci, _helpers):
        define(add)
    return parser


def _review_suite(add: AddCommand) -> None:
    command = add(
        "review-suite",
        "review test suites in CSV, Markdown or xlsx",
        "qflow review-suite file suites/cart.csv",
        "qflow review-suite diff --fail-on critical",
        "qflow review-suite suite 015 --fix",
        "qflow review-suite suite 015 --triangulate --docs docs --source ../shop",
    )
    command.add_argument(
        "scope", nargs="*", help="suite ID | file PATH... | diff | all | domain NAME | stale (default: all)"
    )
    _fail_on(command, FAIL_ON, "high")
    command.add_argument("--fix", action="store_true", help="show the automatic fixes, and ask before writing them")
    command.add_argument("--ci", action="store_true", help="with --fix, write the proven fixes without asking")
    command.add_argument("--details", action="store_true", help="list every finding in the text report")
    command.add_argument("--verify", action="store_true", help="check the cases against the live site")
    command.add_argument("--triangulate", action="store_true", help="also check assertions against docs and source")
    command.add_argument("--docs", metavar="PATH", help="the product's documentation, for --triangulate")
    command.add_argument("--source", metavar="PATH", help="the product's source code, for --triangulate")
    _common(command, (*_FORMATS, "sarif"))


def _review_plan(add: AddCommand) -> None:
    command = add(
        "review-plan",
        "check test plans against rules A to P, their template and AGENTS.md",
        "qflow review-plan stps/export.md",
        "qflow review-plan stps --fix",
    )
    command.add_argument("scope", nargs="*", metavar="PATH", help="plans, or folders of them (default: every plan)")
    _fail_on(command, _PLAN_FAIL_ON, "critical")
    command.add_argument("--fix", action="store_true", help="make the edits that leave a plan's meaning as it is")
    command.add_argument("--approve", action="store_true", help="with --fix, also make the edits that are only offered")
    _common(command, _FORMATS, asks_model=False)


def _classify_comments(add: AddCommand) -> None:
    command = add(
        "classify-comments",
        "sort review comments on test plans, and apply those that say exactly what to change",
        "qflow classify-comments comments.yml",
        "qflow classify-comments comments.json --fix --format json",
    )
    command.add_argument("file", type=Path, metavar="FILE", help="the comments, as YAML or JSON")
    command.add_argument("--fix", action="store_true", help="edit the plans")
    command.add_argument(
        "--approve", dest="approved", nargs="+", metavar="ID", help="with --fix, also make these comments' proposals"
    )
    _common(command, _FORMATS)


def _auto_fix_ci(add: AddCommand) -> None:
    command = add(
        "auto-fix-ci",
        "repair the working tree from a failed job's log",
        "qflow auto-fix-ci --log ci.log --dry-run",
        "gh run view 1234 --log-failed > ci.log && qflow auto-fix-ci --log ci.log",
    )
    command.add_argument(
        "--log", type=Path, metavar="FILE", required=True, help="the failed job's log, or - for standard input"
    )
    command.add_argument("--dry-run", action="store_true", help="only read the log: run nothing, change nothing")
    command.add_argument("--approve", action="store_true", help="also try, and verify, the fixes that need approval")
    _common(command, _FORMATS)


def _helpers(add: AddCommand) -> None:
    explain = add(
        "explain", "describe a suite or plan rule, or list them all", "qflow explain DV-019", "qflow explain K"
    )
    explain.add_argument("rule", nargs="?", metavar="RULE")
    _root(add("init", "write the workflows and config that fit a repository, overwriting nothing", "qflow init"))
    benchmark = add(
        "benchmark-model",
        "score a language model on qflow's own labelled comments",
        "QFLOW_MODEL_API_KEY=... qflow benchmark-model --model anthropic/claude-opus-4-6",
    )
    _model(benchmark, required=True)
    add("action", "run as a workflow step, on the runner's own toolchain", "INPUT_MODE=auto-fix-ci qflow action")


def _common(command: argparse.ArgumentParser, formats: tuple[str, ...], asks_model: bool = True) -> None:
    _root(command)
    help = "under the root (default: %(default)s)"
    command.add_argument("--config", dest="config_path", default=CONFIG_PATH, metavar="FILE", help=help)
    command.add_argument("--format", choices=formats, default="text", help="(default: text)")
    if asks_model:
        _model(command, required=False)


def _fail_on(command: argparse.ArgumentParser, choices: tuple[str, ...], default: str) -> None:
    help = f"exit with 1 on a finding this severe: {', '.join(choices)} (default: {default})"
    command.add_argument("--fail-on", type=str.lower, choices=choices, default=default, metavar="SEVERITY", help=help)


def _root(command: argparse.ArgumentParser) -> None:
    help = f"the project's top folder (default: the repository's, if it has {CONFIG_PATH}; else here)"
    command.add_argument("--root", type=Path, metavar="DIR", help=help)


def _model(command: argparse.ArgumentParser, required: bool) -> None:
    help = "anthropic/NAME or openai/NAME; the key is read from QFLOW_MODEL_API_KEY"
    command.add_argument("--model", type=_model_name, metavar="MODEL", required=required, help=help)
    command.add_argument("--model-url", metavar="URL", help="the model's endpoint, if not the provider's own")


def _model_name(name: str) -> str:
    if not re.fullmatch(r"(?:anthropic|openai)/.+", name):
        help = "write `anthropic/NAME`, or `openai/NAME` for any OpenAI-compatible server"
        raise QflowError(f"the model `{name}` names no provider that qflow knows", help)
    return name


def _examples(*lines: str) -> str:
    return "examples:\n" + "\n".join(f"  {line}" for line in lines)
