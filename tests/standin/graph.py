"""The GraphQL API. A node is a dict, whose fields are values or functions of the field's arguments."""

from graphql import GraphQLError

from tests.standin import shapes
from tests.standin.messages import Refusal
from tests.standin.routes.pulls import pull_by_number

REACTION_NAMES = {"+1": "THUMBS_UP", "-1": "THUMBS_DOWN"}
OBJECT_TYPES = {"Bot", "User", "Mannequin", "IssueComment", "PullRequest"} | {
    f"PullRequestReview{part}" for part in ("", "Comment", "Thread")
}


def refused(kind, message):
    return GraphQLError(message, extensions={"type": kind})


def connection(items, shape):
    def resolve(first=None, last=None, after=None, before=None, **_):
        if not 0 < (first or last or 0) <= 100:
            raise refused("EXCESSIVE_PAGINATION", "You must provide a `first` or `last` value of at most 100.")
        start, end = int(after or 0), int(before or len(items) + 1) - 1
        start, end = (start, min(end, start + first)) if first else (max(start, end - last), end)
        nodes = [shape(item) for item in items[start:end]]
        more = {"hasNextPage": end < len(items), "hasPreviousPage": start > 0}
        cursors = {"startCursor": str(start + 1) if nodes else None, "endCursor": str(end) if nodes else None}
        edges = [{"node": node, "cursor": str(start + 1 + index)} for index, node in enumerate(nodes)]
        return {"nodes": nodes, "edges": edges, "totalCount": len(items), "pageInfo": more | cursors}

    return resolve


def actor(login):
    """Bots lose their `[bot]` here, and deleted accounts are null."""
    return login and {"__typename": "Bot" if login.endswith("[bot]") else "User", "login": login.removesuffix("[bot]")}


def _authored(typename, record, repo, rest):
    return {
        "__typename": typename,
        "id": rest["node_id"],
        "databaseId": record.id,
        "fullDatabaseId": str(record.id),
        "url": rest["html_url"],
        "body": record.body or "",
        "author": actor(record.author),
        "authorAssociation": rest["author_association"],
        "viewerDidAuthor": record.author == repo.hub.token.login,
        "createdAt": record.created_at,
        "publishedAt": record.created_at,
        "updatedAt": record.updated_at,
        "lastEditedAt": record.updated_at if getattr(record, "editor", None) else None,
        "editor": actor(getattr(record, "editor", None)),
        "isMinimized": getattr(record, "minimized", False),
    }


def _reactions(record):
    def shape(reaction):
        content = REACTION_NAMES.get(reaction.content, reaction.content.upper())
        return {"content": content, "createdAt": reaction.created_at, "user": {"login": reaction.author}}

    def resolve(content=None, **paging):
        wanted = [reaction for reaction in record.reactions if content in (None, shape(reaction)["content"])]
        return connection(wanted, shape)(**paging)

    return {"reactions": resolve}


def comment(record):
    return _authored("IssueComment", record, record.issue.repo, shapes.comment(record)) | _reactions(record)


def review(record):
    return _authored("PullRequestReview", record, record.pull.repo, shapes.review(record)) | {
        "state": record.state,
        "submittedAt": record.created_at,
        "commit": {"oid": record.commit},
        "comments": connection([each for each in record.pull.review_comments if each.review is record], review_comment),
    }


def _place(record):
    """A comment on a whole file says that it is on line 1."""
    start_line, line = record.position()
    return {
        "path": record.path,
        "line": line if record.original_line else 1,
        "startLine": start_line,
        "originalLine": record.original_line,
        "originalStartLine": record.original_start_line,
        "subjectType": "LINE" if record.original_line else "FILE",
    }


def review_comment(record):
    rest, first = shapes.review_comment(record), record.thread.comments[0]
    return {
        **_authored("PullRequestReviewComment", record, record.issue.repo, rest),
        **_place(record.thread),
        **_reactions(record),
        "outdated": record.thread.outdated,
        "diffHunk": rest["diff_hunk"],
        "commit": {"oid": rest["commit_id"]},
        "originalCommit": {"oid": rest["original_commit_id"]},
        "state": "PENDING" if record.review.state == "PENDING" else "SUBMITTED",
        "replyTo": lambda: None if record is first else review_comment(first),
        "pullRequestReview": lambda: review(record.review),
    }


def thread(record):
    return _place(record) | {
        "__typename": "PullRequestReviewThread",
        "id": f"PRRT_{record.id}",
        "isResolved": record.resolved,
        "isOutdated": record.outdated,
        "diffSide": record.side,
        "startDiffSide": record.side if record.original_start_line else None,
        "comments": connection(record.comments, review_comment),
    }


def pull(record):
    return _authored("PullRequest", record, record.repo, shapes.listed_pull(record)) | {
        "number": record.number,
        "title": record.title,
        "state": "MERGED" if record.merged else record.state.upper(),
        "isDraft": record.draft,
        "isCrossRepository": record.head_repo is not record.repo,
        "headRefName": record.branch,
        "headRefOid": record.head,
        "baseRefName": record.base,
        "baseRefOid": record.base_sha,
        "comments": connection(record.comments, comment),
        "reviews": connection(record.reviews, review),
        "reviewThreads": connection(record.threads, thread),
    }


class Root:
    """Queries and mutations, as one token sees them."""

    def __init__(self, hub, token):
        self.hub, self.token = hub, token

    def fields(self):
        return {
            "viewer": {"__typename": "User", "login": self.token.login},
            "repository": self.repository,
            "node": self.node,
            "updateRefs": self.update_refs,
            "resolveReviewThread": self.resolve_thread,
            "addPullRequestReviewThreadReply": self.reply,
        }

    def require(self, level, *scopes):
        if not all(self.token.allows(scope, level) for scope in scopes):
            raise refused("FORBIDDEN", "Resource not accessible by integration")

    def repository(self, owner, name, **_):
        if not (repo := self.hub.repos.get(f"{owner}/{name}")):
            raise refused("NOT_FOUND", f"Could not resolve to a Repository with the name '{owner}/{name}'.")

        def pull_request(number):
            self.require("read", "pull-requests")
            try:
                return pull(pull_by_number(repo, number))
            except Refusal:
                raise refused("NOT_FOUND", f"Could not resolve to a PullRequest with the number of {number}.") from None

        def pull_requests(states=("OPEN", "CLOSED"), **paging):
            self.require("read", "pull-requests")
            return connection([each for each in repo.pulls if each.state.upper() in states], pull)(**paging)

        return {"nameWithOwner": repo.full_name, "pullRequest": pull_request, "pullRequests": pull_requests}

    def find(self, node_id):
        for each in self.hub.repo.pulls:
            kinds = {"PR": ([each], pull), "PRRT": (each.threads, thread), "PRR": (each.reviews, review)}
            kinds |= {"IC": (each.comments, comment), "PRRC": (each.review_comments, review_comment)}
            for prefix, (records, shape) in kinds.items():
                if record := next((record for record in records if f"{prefix}_{record.id}" == node_id), None):
                    return record, shape
        raise refused("NOT_FOUND", f"Could not resolve to a node with the global id of '{node_id}'")

    def node(self, id):
        self.require("read", "pull-requests")
        record, shape = self.find(id)
        return shape(record)

    def update_refs(self, input):
        self.require("write", "contents")
        [repo] = [each for each in self.hub.repos.values() if f"R_{each.id}" == input["repositoryId"]]
        [update] = input["refUpdates"]
        name, after, now = update["name"], update["afterOid"], repo.bare.refs().get(update["name"])
        if repo.parent:
            raise refused("FORBIDDEN", "Resource not accessible by integration")
        if update.get("beforeOid") not in (None, now or "0" * 40):
            raise refused("STALE_DATA", f"Expected {name} to point to {update['beforeOid']} but it did not.")
        if now and not update.get("force") and repo.bare.log(f"{after}..{now}"):
            raise refused("UNPROCESSABLE", "Update is not a fast forward")
        if name.removeprefix("refs/heads/") in repo.protected:
            raise refused("UNPROCESSABLE", f"Protected branch update failed for {name}.")
        if "required_signatures" in repo.rules and "\ngpgsig " not in repo.bare.git("cat-file", "commit", after):
            raise refused("UNPROCESSABLE", "Repository rule violations found: Commits must have verified signatures.")
        repo.bare.set_ref(name, after)
        repo.sync_pulls()
        return {"clientMutationId": input.get("clientMutationId")}

    def resolve_thread(self, input):
        self.require("write", "pull-requests", "contents")
        record, _ = self.find(input["threadId"])
        record.resolved = True
        return {"thread": thread(record), "clientMutationId": input.get("clientMutationId")}

    def reply(self, input):
        self.require("write", "pull-requests")
        record, _ = self.find(input["pullRequestReviewThreadId"])
        added = record.reply(input["body"], self.token.login)
        return {"comment": review_comment(added), "clientMutationId": input.get("clientMutationId")}
