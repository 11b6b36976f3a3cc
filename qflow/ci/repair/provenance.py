"""Files that are written elsewhere, so that an edit would be lost at the next update."""

import re

from qflow.ci.commands.repo_files import RepoFiles

HEADER_LINES = 10
_VENDORED = re.compile(r"(?:^|/)(?:_?vendor(?:ed)?|third[-_]?party)/")
_GENERATED = re.compile(r"(?:^|/)_*generated_*/|[._](?:min|gen|generated|pb2|pb2_grpc)\.\w+$")
_COMMENT = ("#", "/", "*", "<!--", "--", '"""')
_NOTICE = re.compile(
    r"@generated|\bdo not (?:edit|modify)\b|\b(?:auto|automatically|machine)[- ]?generated (?:by|from|file|code)\b"
    r"|\bfile (?:is|was|has been) (?:auto-?|automatically )?generated\b",
    re.I,
)


def written_elsewhere(project: RepoFiles, path: str) -> str:
    """Why the file is not the repository's own to edit, if it is not."""
    if _VENDORED.search(path):
        return f"{path} is a copy of another project's code"
    header = (line.lstrip() for line in project.text(path).split("\n", HEADER_LINES)[:HEADER_LINES])
    if _GENERATED.search(path) or any(line.startswith(_COMMENT) and _NOTICE.search(line) for line in header):
        return f"{path} is generated, so the edit would be lost when it is made again"
    return ""
