"""Workflow runs, their jobs and logs."""

from zlib import crc32

from tests.standin import shapes
from tests.standin.messages import REPO, Refusal, Response, found, page, route

RUN = REPO + "/actions/runs/{run_id}"


def _linked_pull(pull):
    def end(branch, sha):
        return {"ref": branch, "sha": sha, "repo": {"id": pull.repo.id, "url": pull.repo.url, "name": pull.repo.name}}

    own = {"id": pull.id, "number": pull.number, "url": f"{pull.repo.url}/pulls/{pull.number}"}
    return own | {"head": end(pull.branch, pull.head), "base": end(pull.base, pull.base_sha)}


def workflow_shape(run):
    url = f"{run.repo.url}/actions/workflows/{crc32(run.path.encode())}"
    own = {"name": run.name, "path": run.path, "state": "active", "url": url}
    return shapes.identity("W", crc32(run.path.encode())) | shapes.dates(run) | shapes.links(url, "html badge") | own


def run_shape(run, number=None):
    repo, number = run.repo, number or len(run.attempts)
    attempt, url = run.attempts[number - 1], f"{repo.url}/actions/runs/{run.id}"
    [commit] = repo.bare.log("-1", run.sha)
    person, actor = {"name": commit.author, "email": commit.email}, shapes.user(repo.hub, run.author)
    pulls = [pull for pull in repo.pulls if pull.state == "open" and pull.head_repo is repo is run.head_repo]
    return {
        **shapes.identity("WFR", run.id),
        **shapes.dates(run),
        **shapes.links(url, "jobs logs check_suite artifacts cancel rerun workflow"),
        "url": url,
        "html_url": f"{repo.html_url}/actions/runs/{run.id}",
        "previous_attempt_url": f"{url}/attempts/{number - 1}" if number > 1 else None,
        "name": run.title or run.name,
        "display_title": commit.message.partition("\n")[0],
        "path": run.path,
        "workflow_id": workflow_shape(run)["id"],
        "event": run.event,
        "status": "completed" if attempt.conclusion else "queued",
        "conclusion": attempt.conclusion,
        "run_number": repo.runs.index(run) + 1,
        "run_attempt": number,
        "run_started_at": attempt.started_at,
        "actor": actor,
        "triggering_actor": actor,
        "head_branch": run.branch,
        "head_sha": run.sha,
        "head_commit": {"id": run.sha, "tree_id": commit.tree, "message": commit.message, "timestamp": commit.date}
        | {"author": person, "committer": person},
        "pull_requests": [_linked_pull(pull) for pull in pulls if pull.branch == run.branch or pull.head == run.sha],
        "repository": shapes.repository(repo),
        "head_repository": shapes.repository(run.head_repo),
    }


def job_shape(run, attempt, job):
    times = dict.fromkeys(("started_at", "completed_at"), attempt.started_at)
    steps = {"Set up job": "success"} | (job.steps or {"Run": job.conclusion})
    return {
        **shapes.identity("CR", job.id),
        **times,
        **dict.fromkeys(("runner_id", "runner_name", "runner_group_id", "runner_group_name")),
        "url": f"{run.repo.url}/actions/jobs/{job.id}",
        "html_url": f"{run.repo.html_url}/actions/runs/{run.id}/job/{job.id}",
        "run_url": f"{run.repo.url}/actions/runs/{run.id}",
        "check_run_url": f"{run.repo.url}/check-runs/{job.id}",
        "run_id": run.id,
        "run_attempt": run.attempts.index(attempt) + 1,
        "created_at": attempt.started_at,
        "workflow_name": run.name,
        "head_branch": run.branch,
        "head_sha": run.sha,
        "name": job.name,
        "status": "completed" if job.conclusion else "in_progress",
        "conclusion": job.conclusion,
        "labels": list(job.labels),
        "steps": [
            {"name": name, "number": number, "status": "completed", "conclusion": conclusion, **times}
            for number, (name, conclusion) in enumerate(steps.items(), 1)
        ],
    }


def run_by_id(repo, run_id):
    return found(next((run for run in repo.runs if run.id == run_id), None))


def _attempt(run, number):
    return found(dict(enumerate(run.attempts, 1)).get(number))


def _job_by_id(repo, job_id):
    jobs = ((run, attempt, job) for run in repo.runs for attempt in run.attempts for job in attempt.jobs)
    return found(next((each for each in jobs if each[2].id == job_id), None))


def _list(request, runs):
    def matches(run):
        conclusion = run.attempts[-1].conclusion
        fields = {"branch": run.branch, "head_sha": run.sha, "event": run.event, "actor": run.author}
        in_status = request.query.get("status") in (None, conclusion, "completed" if conclusion else "queued")
        return in_status and all(request.query.get(name, value) == value for name, value in fields.items())

    return page(request, [run for run in reversed(runs) if matches(run)][:1000], run_shape, "workflow_runs")


def _jobs(request, run, attempts):
    jobs = [(run, attempt, job) for attempt in attempts for job in attempt.jobs]
    return page(request, jobs, lambda each: job_shape(*each), "jobs")


@route("GET", REPO + "/actions/runs", "actions")
def list_runs(repo, request):
    return _list(request, repo.runs)


@route("GET", REPO + "/actions/workflows/{workflow_id}/runs", "actions")
def list_runs_of_workflow(repo, request, workflow_id):
    runs = [run for run in repo.runs if workflow_id in (str(workflow_shape(run)["id"]), run.path.rpartition("/")[2])]
    return _list(request, found(runs or None))


@route("GET", RUN, "actions")
def get_run(repo, request, run_id):
    return run_shape(run_by_id(repo, run_id))


@route("GET", RUN + "/attempts/{attempt_number}", "actions")
def get_attempt(repo, request, run_id, attempt_number):
    run = run_by_id(repo, run_id)
    _attempt(run, attempt_number)
    return run_shape(run, attempt_number)


@route("GET", RUN + "/jobs", "actions")
def list_jobs(repo, request, run_id):
    run = run_by_id(repo, run_id)
    return _jobs(request, run, run.attempts if request.query.get("filter") == "all" else run.attempts[-1:])


@route("GET", RUN + "/attempts/{attempt_number}/jobs", "actions")
def list_jobs_of_attempt(repo, request, run_id, attempt_number):
    run = run_by_id(repo, run_id)
    return _jobs(request, run, [_attempt(run, attempt_number)])


@route("GET", REPO + "/actions/jobs/{job_id}", "actions")
def get_job(repo, request, job_id):
    return job_shape(*_job_by_id(repo, job_id))


@route("GET", REPO + "/actions/jobs/{job_id}/logs", "actions")
def get_log(repo, request, job_id):
    _, _, job = _job_by_id(repo, job_id)
    found(job.conclusion)
    if job.log is None:
        raise Refusal(410, "Gone")
    log = job.log if isinstance(job.log, bytes) else job.log.encode()
    return Response(status=302, headers={"Location": repo.hub.store(log)})


@route("POST", RUN + "/rerun-failed-jobs", "actions")
@route("POST", RUN + "/rerun", "actions")
def rerun(repo, request, run_id):
    run = run_by_id(repo, run_id)
    if run.attempts[-1].conclusion is None:
        raise Refusal(403, "This workflow is already running")
    run.add_attempt(conclusion=None)
    return Response({}, 201)


@route("GET", REPO + "/actions/workflows/{workflow_id}", "actions")
def get_workflow(repo, request, workflow_id):
    shapes = map(workflow_shape, repo.runs)
    return found(next((one for one in shapes if workflow_id in (str(one["id"]), one["path"].rpartition("/")[2])), None))


@route("GET", REPO + "/check-runs/{check_run_id}/annotations", "checks")
def list_annotations(repo, request, check_run_id):
    unset = dict.fromkeys(("start_column", "end_column", "title", "raw_details"))
    place = {"path": ".github", "blob_href": repo.html_url, "start_line": 1, "end_line": 1}
    job = _job_by_id(repo, check_run_id)[2]
    return [unset | place | {"annotation_level": "failure", "message": message} for message in job.annotations]
