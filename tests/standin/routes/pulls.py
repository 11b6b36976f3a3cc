"""Pull requests, their reviews and review comments."""

import re

from tests.standin import shapes
from tests.standin.messages import REPO, Refusal, Response, found, invalid, page, route
from tests.standin.records import ACTIONS_BOT
from tests.standin.routes import code, issues

PULL = REPO + "/pulls/{pull_number}"


def pull_by_number(repo, number):
    return found(next((pull for pull in repo.pulls if pull.number == number), None))


def _matches(pull, query):
    """As on GitHub, a `head` with no `owner:` filters nothing."""
    head = query.get("head", "")
    from_head = ":" not in head or head == f"{pull.head_repo.owner}:{pull.branch}"
    return from_head and query.get("base", pull.base) == pull.base and issues.matches(pull, query)


@route("GET", REPO + "/pulls", "pull-requests")
def list_pulls(repo, request):
    pulls = [pull for pull in repo.pulls if _matches(pull, request.query)]
    return page(request, issues.ordered(pulls, request.query), shapes.listed_pull)


@route("POST", REPO + "/pulls", "pull-requests")
def create_pull(repo, request):
    branch, base, draft = (
        request.json["head"].rpartition(":")[2],
        request.json["base"],
        request.json.get("draft", False),
    )
    if request.token.login == ACTIONS_BOT and not repo.allows_actions_to_open_pulls:
        raise Refusal(403, "GitHub Actions is not permitted to create or approve pull requests.")
    for name, value in (("head", branch), ("base", base)):
        if not repo.head(value):
            raise Refusal(
                422, "Validation Failed", errors=[{"resource": "PullRequest", "field": name, "code": "invalid"}]
            )
    if any(_matches(pull, {"head": f"{repo.owner}:{branch}", "base": base}) for pull in repo.pulls):
        raise invalid("PullRequest", f"A pull request already exists for {repo.owner}:{branch}.")
    if not repo.bare.log(f"{repo.head(base)}..{repo.head(branch)}"):
        raise invalid("PullRequest", f"No commits between {base} and {branch}")
    if draft and not repo.allows_drafts:
        raise invalid("PullRequest", "Draft pull requests are not supported in this repository.")
    fields = {"title": request.json["title"], "body": issues.checked_body(request, "Issue"), "draft": draft}
    return Response(shapes.pull(repo.open_pull(branch=branch, base=base, by=request.token.login, **fields)), 201)


@route("GET", PULL, "pull-requests", "contents")
def get_pull(repo, request, pull_number):
    return shapes.pull(pull_by_number(repo, pull_number))


@route("PATCH", PULL, "pull-requests")
def update_pull(repo, request, pull_number):
    pull = pull_by_number(repo, pull_number)
    issues.update(pull, request)
    return shapes.pull(pull)


@route("GET", PULL + "/files", "pull-requests")
def list_files(repo, request, pull_number):
    pull = pull_by_number(repo, pull_number)
    return page(request, code.changed_files(repo, f"{pull.base_sha}...{pull.head}")[:3000], dict)


@route("GET", PULL + "/commits", "pull-requests")
def list_commits(repo, request, pull_number):
    return page(request, pull_by_number(repo, pull_number).commits()[:250], lambda each: code.commit_shape(repo, each))


@route("GET", PULL + "/reviews", "pull-requests")
def list_reviews(repo, request, pull_number):
    return page(request, pull_by_number(repo, pull_number).reviews, shapes.review)


@route("GET", PULL + "/comments", "pull-requests")
def list_review_comments(repo, request, pull_number):
    comments = issues.since(pull_by_number(repo, pull_number).review_comments, request.query)
    return page(request, comments, shapes.review_comment)


@route("POST", PULL + "/comments/{comment_id}/replies", "pull-requests")
def reply(repo, request, pull_number, comment_id):
    threads = pull_by_number(repo, pull_number).threads
    thread = found(next((thread for thread in threads if thread.comments[0].id == comment_id), None))
    comment = thread.reply(issues.checked_body(request, "PullRequestReviewComment"), request.token.login)
    return Response(shapes.review_comment(comment), 201)


@route("PATCH", REPO + "/pulls/comments/{comment_id}", "pull-requests")
def edit_review_comment(repo, request, comment_id):
    comment = found(next((c for pull in repo.pulls for c in pull.review_comments if c.id == comment_id), None))
    comment.edit(issues.checked_body(request, "PullRequestReviewComment"), request.token.login)
    return shapes.review_comment(comment)


@route("DELETE", REPO + "/pulls/comments/{comment_id}", "pull-requests")
def delete_review_comment(repo, request, comment_id):
    comment = found(next((c for pull in repo.pulls for c in pull.review_comments if c.id == comment_id), None))
    comment.thread.comments.remove(comment)
    if not comment.thread.comments:
        comment.issue.threads.remove(comment.thread)
    return Response(status=204)


@route("POST", PULL + "/reviews", "pull-requests")
def create_review(repo, request, pull_number):
    """One comment outside a hunk of the diff fails the whole review."""
    pull, comments = pull_by_number(repo, pull_number), request.json.get("comments", [])
    commit = request.json.get("commit_id", pull.head)
    if commit not in {each.sha for each in pull.commits()}:
        raise Refusal(422, "Unprocessable Entity", errors=["The commitOID is not part of the pull request"])
    files = code.changed_files(repo, f"{pull.base_sha}...{commit}")
    for comment in comments:
        patch = next((file.get("patch", "") for file in files if file["filename"] == comment["path"]), "")
        hunks = [(int(start), int(size or 1)) for start, size in re.findall(r"(?m)^@@ \S+ \+(\d+)(?:,(\d+))?", patch)]
        first, last = comment.get("start_line", comment["line"]), comment["line"]
        if comment.get("start_line") == last or not any(start <= first <= last < start + size for start, size in hunks):
            raise Refusal(422, "Unprocessable Entity", errors=["Line could not be resolved"])
    review = pull.add_review(request.json.get("body", ""), by=request.token.login)
    review.commit = commit
    for comment in comments:
        place = {"start_line": comment.get("start_line"), "commit": commit}
        pull.add_thread(comment["path"], comment["line"], comment["body"], by=review.author, review=review, **place)
    return shapes.review(review)
