"""The Git Data API. As on GitHub, a bot's commit is signed if it names no author, committer or signature."""

import time
from base64 import b64decode

from tests.standin.bare import git
from tests.standin.messages import REPO, Refusal, Response, found, route

SIGNATURE = "gpgsig -----BEGIN PGP SIGNATURE-----\n \n c3RhbmQtaW4=\n -----END PGP SIGNATURE-----\n"


def _store(repo, kind, content):
    return git(repo.bare.path, "hash-object", "-w", "-t", kind, "--stdin", stdin=content).decode().strip()


def _tree_shape(repo, request, sha):
    listing = repo.bare.git("ls-tree", "-z", *(("-r", "-t") if "recursive" in request.query else ()), sha)
    entries = [
        dict(zip(("mode", "type", "sha"), about.split(), strict=True), path=path)
        for about, _, path in (line.partition("\t") for line in listing.split("\0") if line)
    ]
    return {"sha": sha, "url": request.url, "truncated": False, "tree": entries}


@route("GET", REPO + "/git/trees/{tree_sha}", "contents")
def get_tree(repo, request, tree_sha):
    return _tree_shape(repo, request, found(repo.bare.resolve(tree_sha)))


@route("POST", REPO + "/git/blobs", "contents")
def create_blob(repo, request):
    text = request.json["content"]
    sha = _store(repo, "blob", b64decode(text) if request.json.get("encoding") == "base64" else text.encode())
    return Response({"sha": sha, "url": f"{request.url}/{sha}"}, 201)


@route("POST", REPO + "/git/trees", "contents")
def create_tree(repo, request):
    def line(entry):
        if entry["path"].startswith(".github/workflows/") and not request.token.allows("workflows", "write"):
            raise Refusal(403, "Resource not accessible by integration")
        sha = _store(repo, "blob", entry["content"].encode()) if "content" in entry else entry["sha"]
        return f"{entry['mode'] if sha else 0} {sha or '0' * 40}\t{entry['path']}\0".encode()

    index = {"GIT_INDEX_FILE": str(repo.bare.path / "draft-index")}
    git(repo.bare.path, "read-tree", request.json.get("base_tree", "--empty"), env=index)
    lines = b"".join(map(line, request.json["tree"]))
    git(repo.bare.path, "update-index", "-z", "--index-info", stdin=lines, env=index)
    sha = git(repo.bare.path, "write-tree", env=index).decode().strip()
    return Response(_tree_shape(repo, request, sha), 201)


@route("POST", REPO + "/git/commits", "contents")
def create_commit(repo, request):
    given, login = request.json, request.token.login
    signed = request.token.is_installation and not given.keys() & {"author", "committer", "signature"}
    person = {"name": login, "email": f"{login}@users.example.test", "date": repo.hub.now()}
    who = f"{login} <{person['email']}> {max(repo.hub.clock, int(time.time()))} +0000"
    parents = "".join(f"parent {sha}\n" for sha in given.get("parents", ()))
    text = f"tree {given['tree']}\n{parents}author {who}\ncommitter {who}\n{SIGNATURE * signed}\n{given['message']}"
    sha = _store(repo, "commit", text.encode())

    def place(sha):
        return {"sha": sha, "url": f"{request.url}/{sha}", "html_url": f"{repo.html_url}/commit/{sha}"}

    verification = {"verified": signed, "reason": "valid" if signed else "unsigned"}
    own = {
        "node_id": f"C_{sha}",
        "author": person,
        "committer": person,
        "message": given["message"],
        "tree": {"sha": given["tree"], "url": f"{repo.url}/git/trees/{given['tree']}"},
        "parents": [place(parent) for parent in given.get("parents", ())],
        "verification": verification | dict.fromkeys(("signature", "payload", "verified_at")),
    }
    return Response(place(sha) | own, 201)
