"""One change that might cure some errors."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from qflow.ci.evidence.kinds import Doubt, EvidenceKind
from qflow.ci.failure import Error, ErrorType


@dataclass(frozen=True)
class Patch:
    # What is done and where, without lines or content, so that it is the same after a rebase.
    subject: str
    description: str
    errors: tuple[Error, ...]
    files: Mapping[str, bytes] = field(default_factory=dict)
    # Whether each of these files is to be executable.
    modes: Mapping[str, bool] = field(default_factory=dict)
    # Evidence or a doubt that the fixer has, and that the change itself cannot show. The engine finds the rest.
    claim: EvidenceKind | Doubt | None = None
    # Why only a person can accept it, whatever the evidence.
    risk: str = ""
    # Words in the check's output that show the fault, where the parsed errors are too vague to.
    symptom: str = ""
    # It lets code load that could not before, so failures may surface that it did not cause.
    uncovers: bool = False
    # The name that it puts in place of a misspelt one.
    renames_to: str = ""
    # A command that the repository names wrote it, and may be the generator of its files.
    regenerates: bool = False
    # It changes what must be installed. In `directory`, `install` adds that to a developer's own packages without
    # starting afresh as CI does, and `uninstall` runs if the patch is dropped again.
    dependencies: bool = False
    install: str = ""
    uninstall: str = ""
    directory: str = ""
    # Which try this is of a model's, or 0 if no model wrote it.
    model_try: int = 0

    @classmethod
    def loading(cls, errors: tuple[Error, ...], subject: str = "", description: str = "", symptom: str = "") -> "Patch":
        """The one cure for code that does not load, as yet without its files."""
        return cls(subject, description, errors, symptom=symptom, uncovers=True, claim=EvidenceKind.ONE_CURE)

    @property
    def paths(self) -> set[str]:
        return {*self.files, *self.modes}

    @property
    def fingerprint(self) -> str:
        return hashlib.sha256(self.subject.encode(errors="replace")).hexdigest()[:12]

    @property
    def identity(self) -> tuple[str, int]:
        return self.subject, self.model_try

    @property
    def type(self) -> ErrorType:
        return self.errors[0].type

    def redirecting(self, path: str, old: str, new: str, content: bytes) -> "Patch":
        """The cure of this fault by importing from somewhere else."""
        return replace(
            self,
            subject=f"path {path} {old} {new}",
            description=f"Import from `{new}` instead of `{old}` in {path}",
            errors=tuple(error for error in self.errors if error.file == path) or self.errors,
            files={path: content},
        )

    def with_files(self, files: Mapping[str, bytes]) -> "Patch":
        return replace(self, files=files)
