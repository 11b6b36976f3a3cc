from qflow.comments.classification import PlanComment
from qflow.comments.classify.classifier import ClassifierContext, classify
from qflow.comments.edits.plan_file import PlanFile

PATH = "stps/library.md"
PLAN = """\
# Library test plan

### Metadata & Tracking

- **Owning team:** lending, release 2.3, reviewed [Name/Date]

### II. Software Test Plan

#### 1. Scope of Testing

- **[P1]** Verify renewals

#### 2. Test Strategy

- [ ] **Upgrade Testing** — Not planned
- [x] **Dependencies** — A barcode printer

#### 3. Test Environment

- **Storage:** Whatever is free, version 1.4

#### 3.1. Testing Tools

- **Framework:** pytest

#### 5. Risks

- **Risk:** The printer jams

### III. Test Scenarios & Traceability

- **[LIB-12]** — As a reader, I want to renew a loan
  - *Test Scenario:* [Tier 1] Verify a loan is renewed
  - *Priority:* P1
- **[LIB-13]** — As a reader, I want to reserve a book
  - *Test Scenario:* [Tier 1] Verify a book is reserved
"""


def line_of(text):
    return next(number for number, line in enumerate(PLAN.splitlines(), 1) if text in line)


def comment(body, on="loan is renewed", id=1, author="ana", **more):
    return PlanComment(id, body, author, PATH, line_of(on), **more)


def judge_all(*comments, **context):
    return classify(comments, ClassifierContext({PATH: PlanFile(PATH, PLAN)}, **context))


def judge(body, on="loan is renewed", **context):
    return judge_all(comment(body, on), **context)[0]
