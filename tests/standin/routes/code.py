"""The repository, its files, commits and refs."""

import re
from base64 import encodebytes

from tests.standin import shapes
from tests.standin.messages import REPO, Refusal, Response, found, page, route

STATUS = {"A": "added", "D": "removed", "M": "modified", "R": "renamed", "T": "changed"}
INLINE_BYTES = 1024 * 1024


def commit_shape(repo, commit):
    def place(sha):
        return {"sha": sha, "url": f"{repo.url}/commits/{sha}", "html_url": f"{repo.html_url}/commit/{sha}"}

    person, account = (
        {"name": commit.author, "email": commit.email, "date": commit.date},
        shapes.user(repo.hub, commit.author),
    )
    url, tree = place(commit.sha)["url"], {"sha": commit.tree, "url": f"{repo.url}/git/trees/{commit.tree}"}
    return place(commit.sha) | {
        "node_id": f"C_{commit.sha}",
        "comments_url": f"{url}/comments",
        "commit": {
            "url": url,
            "author": person,
            "committer": person,
            "message": commit.message,
            "tree": tree,
            "comment_count": 0,
        },
        "author": account,
        "committer": account,
        "parents": [place(sha) for sha in commit.parents],
    }


def changed_files(repo, *revisions):
    fields = iter(repo.bare.git("diff", "--raw", "-z", "--no-abbrev", "-M", *revisions).split("\0")[:-1])
    patches = iter(re.split(r"^diff --git .*\n", repo.bare.git("diff", "-M", *revisions), flags=re.MULTILINE)[1:])
    files = []
    for summary in fields:
        *_, sha, letter = summary.split()
        renamed = {"previous_filename": next(fields)} if letter[0] == "R" else {}
        name, patch = next(fields), "".join(next(patches).partition("@@")[1:]).rstrip("\n")
        added, removed = patch.count("\n+"), patch.count("\n-")
        counts = {"additions": added, "deletions": removed, "changes": added + removed}
        own = {"filename": name, "sha": sha, "status": STATUS[letter[0]]} | ({"patch": patch} if patch else {})
        files.append(own | counts | renamed | shapes.links(repo.html_url, "blob raw contents"))
    return files


@route("GET", REPO)
def get_repository(repo, request):
    return shapes.repository(repo) | {"network_count": 0, "subscribers_count": 0}


@route("GET", REPO + "/contents/{path}", "contents")
def get_contents(repo, request, path):
    ref = request.query.get("ref", repo.default_branch)
    sha = repo.bare.resolve(ref)
    if not sha:
        raise Refusal(404, f"No commit found for the ref {ref}")
    content = repo.bare.read(sha, path)
    if content is None:
        return _entries(repo, sha, f"{path.rstrip('/')}/" if path else ".")
    if "raw" in request.headers.get("Accept", ""):
        return Response(content, headers={"Content-Type": "application/vnd.github.raw"})
    inline = len(content) <= INLINE_BYTES
    body = {"encoding": "base64" if inline else "none", "content": encodebytes(content).decode() if inline else ""}
    return _entries(repo, sha, path)[0] | body


def _entries(repo, sha, pathspec):
    entries = []
    for line in found(repo.bare.git("ls-tree", "-l", sha, "--", pathspec) or None).split("\n"):
        _, kind, blob, size, path = line.split(maxsplit=4)
        url = f"{repo.url}/contents/{path}"
        own = {"name": path.rpartition("/")[2], "path": path, "sha": blob, "size": int(size.replace("-", "0"))}
        urls = {
            "url": url,
            "_links": dict.fromkeys(("self", "git", "html"), url),
            **shapes.links(url, "git html download"),
        }
        entries.append(own | urls | {"type": "dir" if kind == "tree" else "file"})
    return entries


@route("GET", REPO + "/git/blobs/{file_sha}", "contents")
def get_blob(repo, request, file_sha):
    content = found(repo.bare.blob(file_sha))
    own = {"sha": file_sha, "node_id": f"B_{file_sha}", "url": request.url, "size": len(content)}
    return own | {"encoding": "base64", "content": encodebytes(content).decode()}


@route("GET", REPO + "/compare/{basehead}", "contents")
def compare(repo, request, basehead):
    base, head = (found(repo.bare.resolve(ref)) for ref in basehead.split("..."))
    merge_base = found(repo.bare.git("merge-base", base, head, check=False))
    ahead, behind = repo.bare.log(f"{base}..{head}"), repo.bare.log(f"{head}..{base}")
    paged = request.query.keys() & {"page", "per_page"}
    commits = page(request, ahead, lambda commit: commit) if paged else Response(ahead[-250:])
    body = {
        **shapes.links(request.url, "html permalink diff patch"),
        "url": request.url,
        "status": [["identical", "behind"], ["ahead", "diverged"]][bool(ahead)][bool(behind)],
        "base_commit": commit_shape(repo, repo.bare.log("-1", base)[0]),
        "merge_base_commit": commit_shape(repo, repo.bare.log("-1", merge_base)[0]),
        "ahead_by": len(ahead),
        "behind_by": len(behind),
        "total_commits": len(ahead),
        "commits": [commit_shape(repo, commit) for commit in commits.body],
        "files": changed_files(repo, merge_base, head)[:300] if request.query.get("page", "1") == "1" else [],
    }
    return Response(body, headers=commits.headers)


@route("GET", REPO + "/commits", "contents")
def list_commits(repo, request):
    start = found(repo.bare.resolve(request.query.get("sha", repo.default_branch)))
    commits = repo.bare.log(start, "--", request.query.get("path", "."))[::-1]
    return page(request, commits, lambda commit: commit_shape(repo, commit))


@route("GET", REPO + "/commits/{commit_sha}/pulls", "pull-requests")
def list_pulls_of_commit(repo, request, commit_sha):
    own = [pull for pull in repo.pulls if pull.head_repo is repo]
    return page(request, [pull for pull in own if commit_sha in {c.sha for c in pull.commits()}], shapes.listed_pull)


@route("GET", REPO + "/commits/{ref}", "contents")
def get_commit(repo, request, ref):
    if not (sha := repo.bare.resolve(ref)):
        raise Refusal(422, f"No commit found for SHA: {ref}")
    [commit] = repo.bare.log("-1", sha)
    parent = commit.parents[0] if commit.parents else repo.bare.git("hash-object", "-t", "tree", "/dev/null")
    return commit_shape(repo, commit) | {"files": changed_files(repo, parent, sha)[:300]}


@route("GET", REPO + "/branches", "contents")
def list_branches(repo, request):
    def shape(name):
        commit = {"sha": repo.head(name), "url": f"{repo.url}/commits/{repo.head(name)}"}
        return {"name": name, "commit": commit, "protected": name in repo.protected}

    return page(request, list(repo.branches), shape)


@route("GET", REPO + "/branches/{branch}", "contents")
def get_branch(repo, request, branch):
    if not repo.head(branch):
        raise Refusal(404, "Branch not found")
    return {
        "name": branch,
        "commit": commit_shape(repo, repo.bare.log("-1", repo.head(branch))[0]),
        "_links": {"self": request.url, "html": f"{repo.html_url}/tree/{branch}"},
        "protected": branch in repo.protected or bool(repo.rules),
        "protection": {"enabled": branch in repo.protected},
        "protection_url": f"{request.url}/protection",
    }


def ref_shape(repo, name):
    sha = found(repo.bare.refs().get(name))
    target = {"type": "commit", "sha": sha, "url": f"{repo.url}/git/commits/{sha}"}
    return {"ref": name, "node_id": f"REF_{name}", "url": f"{repo.url}/git/{name}", "object": target}


@route("GET", REPO + "/git/ref/{ref}", "contents")
def get_ref(repo, request, ref):
    return ref_shape(repo, f"refs/{ref}")


@route("GET", REPO + "/git/matching-refs/{ref}", "contents")
def list_refs(repo, request, ref):
    return [ref_shape(repo, name) for name in sorted(repo.bare.refs()) if name.startswith(f"refs/{ref}")]


@route("POST", REPO + "/git/refs", "contents")
def create_ref(repo, request):
    name, sha = request.json["ref"], repo.bare.resolve(request.json["sha"])
    if name in repo.bare.refs() or not sha:
        raise Refusal(422, "Reference already exists" if sha else "Object does not exist")
    repo.bare.git("update-ref", name, sha)
    return Response(ref_shape(repo, name), 201)


@route("DELETE", REPO + "/git/refs/{ref}", "contents")
def delete_ref(repo, request, ref):
    if f"refs/{ref}" not in repo.bare.refs():
        raise Refusal(422, "Reference does not exist")
    repo.bare.git("update-ref", "-d", f"refs/{ref}")
    repo.sync_pulls()
    return Response(status=204)


@route("GET", REPO + "/rules/branches/{branch}")
def list_rules(repo, request, branch):
    return [{"type": rule} for rule in sorted(repo.rules)]
