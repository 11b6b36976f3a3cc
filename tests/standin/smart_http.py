"""Git's smart HTTP protocol, served by `git http-backend`."""

import re
import subprocess

from tests.standin.bare import ENVIRONMENT
from tests.standin.messages import Response

PATH = re.compile(r"/([^/]+/[^/]+?)(?:\.git)?/(info/refs|git-upload-pack|git-receive-pack)")


def _text(status, message, **headers):
    return Response(f"{message}\n".encode(), status, {"Content-Type": "text/plain", **headers})


def answer(hub, request, full_name, endpoint):
    """Even a public repository asks for a token, so that no code comes to rely on reading without one."""
    repo, token = hub.repos.get(full_name), request.token
    pushing = "git-receive-pack" in (endpoint, request.query.get("service"))
    if len(request.headers.get_all("Authorization", [])) > 1:
        return _text(400, 'Duplicate header: "Authorization"')
    if not token:
        return _text(401, "Invalid username or token.", **{"WWW-Authenticate": 'Basic realm="GitHub"'})
    if not repo or not token.allows("contents", "read"):
        return _text(404, "Repository not found.")
    if pushing and (repo.parent or not token.allows("contents", "write")):
        return _text(403, f"Permission to {full_name}.git denied to {token.login}.")
    environment = ENVIRONMENT | {
        "GIT_PROJECT_ROOT": str(repo.bare.path),
        "GIT_HTTP_EXPORT_ALL": "1",
        "PATH_INFO": f"/{endpoint}",
        "QUERY_STRING": str(request).partition("?")[2],
        "REQUEST_METHOD": request.method,
        "REMOTE_USER": token.login,
        "CONTENT_TYPE": request.headers.get("Content-Type", ""),
        "HTTP_CONTENT_ENCODING": request.headers.get("Content-Encoding", ""),
        "GIT_PROTOCOL": request.headers.get("Git-Protocol", ""),
        "PROTECTED": " ".join(repo.branches if "required_signatures" in repo.rules else repo.protected),
        "MAY_EDIT_WORKFLOWS": "1" if token.allows("workflows", "write") else "",
    }
    output = subprocess.run(["git", "http-backend"], env=environment, input=request.body, capture_output=True).stdout
    if endpoint == "git-receive-pack":
        repo.sync_pulls()
    head, _, body = output.partition(b"\r\n\r\n")
    headers = dict(line.split(": ", 1) for line in head.decode().splitlines())
    return Response(body, int(headers.pop("Status", "200").split()[0]), headers)
