"""Scores a language model on qflow's own labelled comments, next to the built-in classifier."""

from collections.abc import Sequence
from pathlib import Path

import yaml

from qflow.comments.classification import Category, CommentRoute, PlanComment
from qflow.comments.classify import second_opinion
from qflow.comments.classify.classifier import ClassifierContext, classify
from qflow.comments.classify.kinds import KINDS
from qflow.comments.edits.plan_file import PlanFile
from qflow.errors import QflowError
from qflow.llm.gateway import Gateway
from qflow.report.console import count
from qflow.settings import Settings

Answers = Sequence[tuple[CommentRoute, Category | None] | None]


def examples() -> tuple[list[PlanComment], ClassifierContext, list[str]]:
    """The comments, the one-line plans that they point at, and the kind of each."""
    comments: list[PlanComment] = []
    files, kinds = {}, []
    for number, place in enumerate(yaml.safe_load(Path(__file__).with_suffix(".yaml").read_bytes())):
        path = f"plan-{number}.md"
        files[path] = PlanFile(path, place["line"])
        for kind, body in place["comments"].items():
            comments.append(PlanComment(len(comments), body, path=path, line=1, section=place["section"]))
            kinds.append(kind)
    return comments, ClassifierContext(files), kinds


def run(settings: Settings) -> str:
    comments, context, wanted = examples()
    gateway = Gateway(settings)
    built_in = classify(comments, context)
    replies = second_opinion.ask(built_in, context, gateway)
    usage = settings.model_usage
    if usage.error:
        raise usage.error
    if not any(replies):
        raise QflowError(f"the model gave no answer: {'; '.join(usage.setbacks)}", "check `--model` and `--model-url`")
    together = second_opinion.reconsider(built_in, context, gateway)
    rows: dict[str, Answers] = {
        "built-in classifier": [(each.route, each.category) for each in built_in],
        "model alone": [(kind.route, kind.category) if kind else None for kind in replies],
        "both, as qflow runs them": [(each.route, each.category) for each in together],
    }
    return "\n".join(
        [
            f"{gateway.name} on {count(len(comments), 'model-labelled comment')}",
            "",
            f"{'':24}  route  category  unanswered  needs-human sent to auto-fix",
            *(f"{name:24}  {_scores(answers, wanted)}" for name, answers in rows.items()),
            "",
            f"{count(usage.requests, 'request')}, {count(usage.tokens, 'token')}",
            *(f"Not every question was answered: {setback}" for setback in usage.setbacks),
        ]
    )


def _scores(answers: Answers, wanted: Sequence[str]) -> str:
    pairs = [(answer, KINDS[name]) for answer, name in zip(answers, wanted, strict=True) if answer]
    routes = sum(route is kind.route for (route, _), kind in pairs) / len(wanted)
    categories = sum(category is kind.category for (_, category), kind in pairs) / len(wanted)
    unsafe = sum(
        route is CommentRoute.AUTO_FIX and kind.route is CommentRoute.NEEDS_HUMAN for (route, _), kind in pairs
    )
    return f"{routes:5.0%}  {categories:8.0%}  {len(wanted) - len(pairs):10}  {unsafe:28}"
