"""The image has no browser until a run needs one."""

from datetime import date
from pathlib import Path

import django

from tests.standin.bare import files_in
from tests.suites.live.django_admin.site import HERE, USERS, deployed

SUITE = "suites/010-admin.csv"


def test_the_weekday_audit_checks_djangos_admin_and_opens_its_pull_request(github, tmp_path):
    templates = files_in(Path(django.__file__).parent / "contrib/admin/templates")
    product = {f"app/{name}": content for name, content in templates.items()}
    github.seed(
        product | {SUITE: (HERE / "suite.csv").read_text(), "docs/guide.md": (HERE / "docs/guide.md").read_text()}
    )
    inputs = {"scope": "stale", "triangulate": True, "fix": True, "fail_on": "never", "docs": "docs", "source": "app"}
    with deployed(tmp_path / "site", apps=["flatpages"]) as site:
        run = github.run_action("review-suite", github.events.schedule(), env=site.env, **inputs)
    assert run.status == 0
    assert "Installing Playwright" in run.stdout and "Installing Chromium" in run.stdout
    assert set(site.writes()) == {"POST /admin/login/"}

    (pull,) = github.repo.pulls
    assert pull.draft and "submit_line.html" in pull.body
    assert f"REQ-13; Audited: {date.today()}" in pull.read(SUITE)
    broken = [check for check in run.result["verification"]["checks"] if check["result"] == "BROKEN"]
    assert [check["case"] for check in broken] == ["ADM-026", "ADM-027"]
    for check in broken:
        assert (run.workspace / check["screenshot"]).stat().st_uid == run.workspace.stat().st_uid
    assert USERS["ADMIN_PASSWORD"] not in run.summary + pull.body
