"""The action's front: from the runner's event and inputs to outputs, a summary and annotations."""

import os
from collections.abc import Mapping, Sequence
from importlib import import_module
from pathlib import Path
from typing import Any

from qflow import inputs, secrets
from qflow.errors import QflowError
from qflow.github import runner
from qflow.github.event import Event
from qflow.memory import collect_rarely
from qflow.report.console import show
from qflow.report.failure import describe
from qflow.report.markdown import Document, code, escape, prose
from qflow.report.result import Annotation, HasSarif, Result, render, to_json
from qflow.settings import MODE_PACKAGES, Settings

_LONGEST_LOG = 100_000
# What a later step finds in the result file, and in the outputs, when there was nothing to do.
_IDLE: Mapping[str, tuple[dict[str, Any], dict[str, Any]]] = {
    "auto-fix-ci": (
        {"outcome": "nothing-to-do", "errors": []},
        {"outcome": "nothing-to-do", "lint-errors": 0, "type-errors": 0, "test-errors": 0, "build-errors": 0},
    ),
    "classify-comments": ({"comments": []}, {"auto-fixable": 0, "propose-fix": 0, "needs-human": 0}),
    "review-suite": ({"cases": 0, "findings": []}, {"findings": 0}),
}


def main() -> int:
    secrets.register_environment(os.environ)
    if os.environ.get("QFLOW_CONTAINER"):
        # The runner's HOME is the host's, and root must leave nothing there.
        os.environ["HOME"] = "/root"
    settings = Settings("qflow", Path(os.environ.get("GITHUB_WORKSPACE") or "."))
    try:
        event = Event.read(os.environ)
        settings = inputs.read(os.environ)
        secrets.register(settings.github_token)
        secrets.register(settings.model_api_key)
        return _run(event, settings)
    except Exception as error:
        return _fail(settings, error)


def _run(event: Event, settings: Settings) -> int:
    package = MODE_PACKAGES[settings.mode]
    if event.is_our_comment and not event.is_edit_by_a_person:
        return _skip(settings, "this is qflow's own comment")
    if reason := import_module(f"{package}.trigger").skip_reason(event, settings):
        return _skip(settings, reason)
    collect_rarely()
    from qflow.job import Job, NothingToDo

    job = Job(event, settings)
    try:
        result: Result = import_module(f"{package}.hosted").run(job)
    except NothingToDo as reason:
        _warn(job.warnings)
        return _skip(settings, str(reason))
    _warn(job.warnings)
    _report(settings, result)
    if (error := settings.model_usage.error) and event.has_secrets:
        return _announce(error)[0]
    # The pull request's own job is the gate. One that posts for it, or was started by a command, is not.
    is_gate = settings.stage != "fork" and "/qflow" not in (event.get("comment", "body") or "").lower()
    return int(result.failed and is_gate)


def _report(settings: Settings, result: Result) -> None:
    document = result.document()
    if settings.model:
        usage = settings.model_usage.describe(settings.model)
        show(usage)
        document = Document([*document.blocks[:1], escape(usage), *document.blocks[1:]])
    files = {
        "result-file": _save(settings, "json", render(result, "json")),
        "report-file": (report := _save(settings, "md", document.render())),
    }
    if isinstance(result, HasSarif):
        files["sarif-file"] = _save(settings, "sarif", render(result, "sarif"))
    runner.set_outputs({**result.outputs(), **files})
    runner.write_summary(document, f"{code(report)}, which a later step can upload")
    text = render(result, "text")
    show(text if len(text) <= _LONGEST_LOG else f"{text[:_LONGEST_LOG]}\n\n… cut here; the whole report is in {report}")
    runner.annotate(result.annotations())


def _skip(settings: Settings, reason: str) -> int:
    data, outputs = _IDLE[settings.mode]
    result_file = _save(settings, "json", to_json({**data, "skipped": reason}))
    runner.set_outputs({**outputs, "skipped": reason, "result-file": result_file})
    runner.write_summary(Document([f"**qflow {settings.mode}: nothing to do** ({escape(reason)})"]), "")
    show(f"Nothing to do: {reason}")
    return 0


def _warn(warnings: Sequence[QflowError]) -> None:
    for cause, help in dict.fromkeys((warning.cause, warning.help) for warning in warnings):
        runner.annotate([Annotation("warning", f"{cause}\nhelp: {help}", "qflow")])
        runner.write_summary(Document([f"> [!WARNING]\n> {prose(cause)}: {prose(help)}\n"]), "")


def _announce(error: Exception) -> tuple[int, str, str]:
    status, cause, help = describe(error)
    runner.annotate([Annotation("error", f"{cause}\nhelp: {help}", "qflow")])
    runner.write_summary(Document([f"**qflow could not finish:** {prose(cause)}", f"Help: {prose(help)}"]), "")
    return status, cause, help


def _fail(settings: Settings, error: Exception) -> int:
    status, cause, help = _announce(error)
    if os.environ.get("GITHUB_OUTPUT"):
        try:
            runner.set_outputs({"result-file": _save(settings, "json", to_json({"error": cause, "help": help}))})
        except QflowError as second:
            _warn([second])
    return status


def _save(settings: Settings, extension: str, text: str) -> str:
    return settings.save(f"{settings.mode}.{extension}", f"{text}\n".encode(errors="replace"))
