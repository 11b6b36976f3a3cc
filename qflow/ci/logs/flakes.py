"""Tells a fault of the infrastructure from a fault in the code."""

import re
from collections.abc import Sequence

from qflow.ci.failure import Error, ErrorType
from qflow.ci.fixers.known_packages import well_known

_LAST_LINES = 40
_RECOVERED = re.compile(r"^\W*(?:npm )?warn|^.*\b(?:will retry|retrying in)\b", re.I)
_SIGNS = {
    "the runner was lost": r"runner has received a shutdown signal|lost communication with the server",
    "the runner's disk was full": r"No space left on device|ENOSPC: no space",
    "a server limited the rate of requests": (
        r"\bE429\b|Too Many Requests|returned a 429|toomanyrequests|rate limit exceeded"
    ),
    "a server was unavailable": (
        r"\bE50[0234]\b|FETCH_50[0234]|Service (?:Temporarily )?Unavailable|Bad Gateway|Gateway Time-?out"
        r"|\b500 \(?Internal Server Error|too many 5\d\d error responses"
        r"|(?:HTTP(?: error| response)?|returned error|status code|Response Code|GET \S+ -):? 50[0234]\b"
    ),
    "the network failed": (
        r"\b(?:ECONNRESET|ETIMEDOUT|ESOCKETTIMEDOUT|ERR_SOCKET_TIMEOUT|EAI_AGAIN|ENETUNREACH|EHOSTUNREACH)\b"
        r"|socket hang up|Temporary failure (?:in name resolution|resolving)|Could not resolve host|ReadTimeoutError"
        r"|Connection (?:reset|timed out)|(?:Read|operation) timed out|TLS handshake timeout|i/o timeout|RPC failed"
        r"|remote end hung up|spurious network error|trouble with your network|npm (?:error|ERR!) network"
        r"|npm (?:error|ERR!) code ECONNREFUSED|NewConnectionError|error sending request for url"
        r'|RemoteDisconnected|\bGet "[^"\s]+": (?:unexpected )?EOF'
    ),
}
_PATTERNS = {reason: re.compile(sign, re.I) for reason, sign in _SIGNS.items()}
_NO_RELEASES = re.compile(r"satisfies the requirement ([\w.-]+).* \(from versions: none\)")
_CODE_FAULTS = frozenset({"E404", "ETARGET", "ERESOLVE", "EUSAGE", "EJSONPARSE", "ERR_PNPM_OUTDATED_LOCKFILE"})


def flake_reason(output: str, errors: Sequence[Error] = ()) -> str | None:
    """Only the end of the output counts, and only if no error is in the code: tests print such words too."""
    if any(error.file or error.type is not ErrorType.BUILD or error.code in _CODE_FAULTS for error in errors):
        return None
    lines = output.rstrip().split("\n")[-_LAST_LINES:]
    # pip ends an outage with "no matching distribution", so there the retries are the only evidence.
    gave_up = "(from versions: none)" in output and "Retry(total=0" in output
    ending = "\n".join(line for line in lines if gave_up or not _RECOVERED.match(line))
    found = next((reason for reason, sign in _PATTERNS.items() if sign.search(ending)), None)
    return found or ("the package index gave no answer" if _index_was_silent(output, ending) else None)


def _index_was_silent(output: str, ending: str) -> bool:
    """pip reports a 503 as it does a wrong name. But a well-known package has releases, or pip says why none fits."""
    wanted = _NO_RELEASES.search(ending)
    if not wanted or "Ignored the following" in output or "Looking in links" in output:
        return False
    return wanted[1].lower().replace("_", "-") in map(str.lower, well_known("pypi").values())
