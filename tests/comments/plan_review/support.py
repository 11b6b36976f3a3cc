from pathlib import Path

from qflow.comments.config import Config
from qflow.comments.plan_review.review import PlanReviewer
from qflow.comments.repository import PlanRepository

PATH = "stps/example.md"
SHOP, EXPORT = Path(__file__).with_name("shop"), "stps/export.md"


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())


def review(folder, text, files=None, path=PATH, **config):
    write(folder, {**(files or {}), path: text})
    repository = PlanRepository(folder, Config.parse(config))
    return PlanReviewer(repository).review(repository.read(path))


def shop():
    """A repository whose plan has no findings."""
    return {path.relative_to(SHOP).as_posix(): path.read_text(encoding="utf-8") for path in SHOP.rglob("*.md")}


CLEAN = shop()[EXPORT]
DRAFT = (
    CLEAN.replace("Alan Moor, 2030-01-15", "[Name/Date]")
    .replace("## Known Limitations\n\n", "## Known Limitations\n\n<!-- Only what the product cannot do. -->\n\n")
    .replace("[ ] **Cloud", "[x] **Cloud")
    .replace("** fast-ssd", "** Default")
    .replace("[Tier 2]", "[Tier 3]")
)
