"""The file of comments that the command line is given."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from qflow.comments.classification import PlanComment
from qflow.comments.edits.anchor import anchor_in_hunk
from qflow.comments.outcome import PlanReview
from qflow.errors import QflowError
from qflow.validation import Invalid, validate
from qflow.workspace import files, json_files, yaml_files

LIMIT = 20 * files.MEGABYTE
MOST_COMMENTS = 5000
# GitHub's own limit, in bytes.
LONGEST_BODY = 262_144


def read_review(path: Path) -> PlanReview:
    data = _load(files.read_bytes(path, LIMIT), path)
    data = {"comments": data} if data is None or isinstance(data, list) else data
    listed = (data.get("comments") if isinstance(data, dict) else None) or []
    if isinstance(listed, list) and len(listed) > MOST_COMMENTS:
        raise QflowError(f"{path} has more than {MOST_COMMENTS:,} comments", "split it into several files")
    try:
        validate(data, "classify-comments.input.schema.json")
    except Invalid as error:
        raise QflowError(f"{path}: {error.cause}", error.help) from error
    for id, times in Counter(str(entry["id"]) for entry in listed).items():
        if times > 1:
            raise QflowError(f"{path}: {times} comments have the id {id}", "give each comment an id of its own")
    if long := next((entry for entry in listed if len(entry.get("body") or "") > LONGEST_BODY), None):
        raise QflowError(f"{path}: comment {long['id']} has over {LONGEST_BODY:,} characters", "shorten it")
    anchors = {entry["id"]: anchor_in_hunk(entry.get("diff_hunk") or "") for entry in listed}
    return PlanReview([_comment(entry) for entry in listed], anchors, rules=data.get("target_repo_rules"))


def _load(content: bytes, path: Path) -> Any:
    if path.suffix.lower() != ".json" or not content.strip():
        return yaml_files.load(content, str(path), LIMIT)
    return json_files.load(content, str(path), half_characters=True)


def _comment(entry: Mapping[str, Any]) -> PlanComment:
    return PlanComment(
        id=entry["id"],
        body=(entry.get("body") or "").encode(errors="replace").decode(),
        author=entry.get("author") or "",
        path=entry.get("path") or None,
        line=int(entry.get("line") or 0) or None,
        start_line=int(entry.get("start_line") or 0) or None,
        section=entry.get("section"),
        # The second is GitHub's name for it.
        in_reply_to=entry.get("in_reply_to", entry.get("in_reply_to_id")),
        resolved=bool(entry.get("resolved")),
        outdated=bool(entry.get("outdated")),
    )
