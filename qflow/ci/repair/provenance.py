"""Files that are written elsewhere, so that an edit would be lost at the next update."""

import re

from qflow.ci.commands.repo_files import RepoFiles
from qflow.ci.fixers.paths import is_like

HEADER_LINES = 10
_VENDORED = "vendor/ _vendor/ vendored/ _vendored/ thirdparty/ third[-_]party/"
_GENERATED = "generated/ _*generated*/ *[._]min.* *[._]gen.* *[._]generated.* *_pb2.* *_pb2_grpc.*"
_COMMENT = ("#", "/", "*", "<!--", "--", '"""')
_NOTICE = re.compile(
    r"@generated|\bdo not (?:edit|modify)\b|\b(?:auto|automatically|machine)[- ]?generated (?:by|from|file|code)\b"
    r"|\bfile (?:is|was|has been) (?:auto-?|automatically )?generated\b",
    re.I,
)


def written_elsewhere(project: RepoFiles, path: str) -> str:
    """Why the file is not the repository's own to edit, if it is not."""
    if is_like(path, _VENDORED):
        return f"{path} is a copy of another project's code"
    header = (line.lstrip() for line in project.text(path).split("\n", HEADER_LINES)[:HEADER_LINES])
    if is_like(path, _GENERATED) or any(line.startswith(_COMMENT) and _NOTICE.search(line) for line in header):
        return f"{path} is generated, so the edit would be lost when it is made again"
    return ""
