"""Downloads the files that Git LFS stores, by its batch API. The git-lfs program would not fit the image."""

import hashlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from qflow.errors import QflowError
from qflow.workspace.files import MEGABYTE, check_size, inside

POINTER = b"version https://git-lfs.github.com/spec/"
LIMIT = 1024 * MEGABYTE
_LONGEST_POINTER = 1024
_BATCH = 100
_TIMEOUT_SECONDS = 60
_MEDIA_TYPE = "application/vnd.git-lfs+json"
_HELP = "run the job again"


def download(root: Path, names: list[str], url: str, token: str) -> None:
    """Replace each of these files that is a pointer. `.lfsconfig` is not read: the token goes to `url` alone."""
    import requests

    pointers = {path: pointer for name in names if (pointer := _read_pointer(path := inside(root, name)))}
    check_size(sum(size for _, size in pointers.values()), LIMIT, "what Git LFS stores")
    paths = list(pointers)
    try:
        for batch in (paths[start : start + _BATCH] for start in range(0, len(paths), _BATCH)):
            objects = [{"oid": oid, "size": size} for oid, size in {pointers[path] for path in batch}]
            answer = requests.post(
                f"{url.removesuffix('.git')}.git/info/lfs/objects/batch",
                json={"operation": "download", "transfers": ["basic"], "objects": objects},
                headers={"Accept": _MEDIA_TYPE, "Content-Type": _MEDIA_TYPE},
                auth=("x-access-token", token),
                timeout=_TIMEOUT_SECONDS,
            )
            answer.raise_for_status()
            links = {each["oid"]: each.get("actions", {}).get("download") for each in answer.json()["objects"]}
            for path in batch:
                _fetch(path, *pointers[path], links[pointers[path][0]])
    # The error's own text would show a signed address.
    except (requests.RequestException, LookupError, TypeError) as error:
        raise QflowError(f"cannot download the files that Git LFS stores ({type(error).__name__})", _HELP) from error


def _read_pointer(path: Path) -> tuple[str, int] | None:
    content = path.read_bytes() if path.is_file() and path.stat().st_size < _LONGEST_POINTER else b""
    fields = dict(line.partition(" ")[::2] for line in content.decode(errors="replace").splitlines())
    is_pointer = content.startswith(POINTER) and fields.get("size", "").isdecimal()
    return (fields.get("oid", "").removeprefix("sha256:"), int(fields["size"])) if is_pointer else None


def _fetch(path: Path, oid: str, size: int, link: Mapping[str, Any]) -> None:
    import requests

    with requests.get(link["href"], headers=link.get("header"), stream=True, timeout=_TIMEOUT_SECONDS) as response:
        response.raise_for_status()
        content = bytearray()
        for chunk in response.iter_content(MEGABYTE):
            content += chunk
            check_size(len(content), size, path.name)
    if hashlib.sha256(content).hexdigest() != oid:
        raise QflowError(f"Git LFS sent other content for {path.name} than was committed", _HELP)
    path.write_bytes(content)
