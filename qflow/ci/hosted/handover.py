"""The patch that the `prepare` stage hands to the `publish` stage.

The first stage ran the repository's code with no sandbox, so the second takes nothing in the file on trust.
"""

import base64
import json
from collections.abc import Iterable, Mapping
from dataclasses import asdict, fields, is_dataclass, replace
from enum import EnumType
from typing import Any, get_args, get_origin

from qflow.ci.failure import Error
from qflow.ci.repair.result import Repair, RepairRequest
from qflow.errors import QflowError
from qflow.github.runs import Run
from qflow.job import NothingToDo
from qflow.settings import Settings
from qflow.validation import Invalid, validate
from qflow.workspace.checkout import Checkout
from qflow.workspace.files import MEGABYTE, RESULTS_FOLDER, find, read_bytes

NAME = "auto-fix-ci.patch.json"
LIMIT = 50 * MEGABYTE
_PATH = f"{RESULTS_FOLDER}/{NAME}"
_SAME_VERSION = "run the same version of qflow in both stages, and pass the file on unchanged"


def save(settings: Settings, checkout: Checkout, request: RepairRequest, run: Run, repair: Repair) -> None:
    # The second stage would refuse the whole patch for an offer that it may not write.
    tracked = set(checkout.git.paths("ls-files", "-z"))
    held = [
        fix if all(_may_write(n, tracked, settings.config_path) for n in fix.files) else replace(fix, files={})
        for fix in repair.held
    ]
    content = asdict(replace(repair, originals={}, held=tuple(held)))
    data = {"for": _purpose(checkout, request, run), "repair": content}
    settings.save(NAME, json.dumps(data, default=_as_json).encode())


def read(settings: Settings) -> tuple[Mapping[str, Any], Repair] | None:
    """What the file says that it was prepared for, and its repair."""
    if (path := find(settings.root, _PATH)) is None:
        return None
    try:
        data = json.loads(read_bytes(path, LIMIT, _PATH))
        validate(data, "auto-fix-ci.patch.schema.json")
        return data["for"], _from_json(Repair, data["repair"] | {"originals": {}, "installs": []})
    except (ValueError, RecursionError, Invalid) as error:
        raise QflowError(f"{_PATH} is not a patch of qflow's: {error}", _SAME_VERSION) from error


def load(settings: Settings, checkout: Checkout, request: RepairRequest, run: Run) -> Repair:
    if (prepared := read(settings)) is None:
        raise QflowError(f"{_PATH} is missing", f"download the `prepare` stage's artifact into {RESULTS_FOLDER}")
    purpose, repair = prepared
    if purpose != _purpose(checkout, request, run):
        raise NothingToDo("the patch was prepared for another commit, run or approval")
    written = {*repair.files, *repair.modes}
    check_paths(written.union(*(fix.files for fix in repair.held)), checkout, settings)
    if written != {name for fix in repair.fixes for name in fix.files} or bool(written) != bool(repair.fixes):
        raise _refusal("its files are not those of its fixes")
    if any(fix.type not in request.allowed or fix.fingerprint in request.forbidden for fix in repair.fixes):
        raise _refusal("it holds a fix that was reverted, or has no attempts left")
    return replace(
        repair, notes=(*repair.notes, "the checks were run by the `prepare` job") if written else repair.notes
    )


def check_paths(paths: Iterable[str], checkout: Checkout, settings: Settings) -> None:
    tracked = set(checkout.git.paths("ls-files", "-z"))
    for name in sorted(paths):
        if not _may_write(name, tracked, settings.config_path):
            raise _refusal(f"it writes {name}, and only tracked files outside .github may change")


def _refusal(objection: str) -> QflowError:
    return QflowError(f"the prepared patch was refused: {objection}", "check what the `fix` commands change")


def _purpose(checkout: Checkout, request: RepairRequest, run: Run) -> dict[str, object]:
    return {"head": checkout.sha, "run": run.id, "approved": request.approved}


def _as_json(value: bytes | frozenset[Error]) -> object:
    return base64.b64encode(value).decode() if isinstance(value, bytes) else list(map(asdict, value))


def _from_json(kind: Any, data: Any) -> Any:
    """A value of this type, from data that fits the schema."""
    if isinstance(kind, type) and is_dataclass(kind):
        return kind(**{f.name: _from_json(f.type, data[f.name]) for f in fields(kind) if f.name in data})
    if (container := get_origin(kind)) is Mapping:
        return {name: _from_json(get_args(kind)[1], value) for name, value in data.items()}
    if container in (tuple, frozenset):
        return container(_from_json(get_args(kind)[0], each) for each in data)
    if kind is bytes:
        return base64.b64decode(data, validate=True)
    return kind(data) if isinstance(kind, EnumType) else data


def _may_write(name: str, tracked: set[str], config_path: str) -> bool:
    return name in tracked and name != config_path and not name.lower().startswith(".github/")
