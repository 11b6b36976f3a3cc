"""The findings as SARIF 2.1.0, for code scanning."""

import hashlib
from collections import Counter
from typing import Any
from urllib.parse import quote

from qflow import __version__
from qflow.suites.findings import Finding, Severity
from qflow.suites.review.outcome import SuiteReview
from qflow.suites.rules.base import Rule
from qflow.suites.rules.registry import RULES

# GitHub rejects a run with more.
_MOST_RESULTS = 25_000
_MOST_RELATED = 100


def sarif_of(review: SuiteReview) -> dict[str, Any]:
    ranked = sorted(review.findings, key=lambda finding: -finding.severity)
    # Code scanning ignores suppressions, so a waived finding would stay an open alert.
    findings = ranked[:_MOST_RESULTS]
    indexes = {code: index for index, code in enumerate(sorted({finding.rule for finding in findings}))}
    seen: Counter[str] = Counter()
    results = []
    for finding in findings:
        identity = "\0".join((finding.rule, finding.file, finding.case or finding.message))
        seen[identity] += 1
        fingerprint = f"{hashlib.sha256(identity.encode(errors='replace')).hexdigest()[:16]}:{seen[identity]}"
        # The only fingerprint that code scanning reads.
        fingerprints = {"primaryLocationLineHash": fingerprint}
        result = _result(finding) | {"ruleIndex": indexes[finding.rule], "partialFingerprints": fingerprints}
        if review.scope.kind == "diff":
            result["baselineState"] = "new" if finding.introduced else "unchanged"
        results.append(result)
    notes = [{"level": "note", "message": _message(f"{rule} was not run: {why}")} for rule, why in review.not_run]
    driver = {"name": "qflow", "version": __version__, "rules": [_rule(RULES[code]) for code in indexes]}
    run = {
        "tool": {"driver": driver},
        "invocations": [{"executionSuccessful": True, "toolConfigurationNotifications": notes}],
        "results": results,
    }
    return {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}


def _level(severity: Severity) -> str:
    return "error" if severity >= Severity.CRITICAL else "warning" if severity is Severity.HIGH else "note"


def _message(text: str) -> dict[str, str]:
    """A SARIF message in which brackets do not form a link."""
    return {"text": text.replace("](", "] (")}


def _rule(rule: Rule) -> dict[str, Any]:
    docs = RULES.docs[rule.code]
    return {
        "id": rule.code,
        "shortDescription": {"text": rule.title},
        "fullDescription": {"text": docs.reason},
        "help": {"text": f"{docs.reason} Exempt: {docs.exemptions}" if docs.exemptions else docs.reason},
        "defaultConfiguration": {"level": _level(rule.severity)},
        "properties": {"tags": [rule.dimension]},
    }


def _location(file: str, line: int) -> dict[str, Any]:
    return {"physicalLocation": {"artifactLocation": {"uri": quote(file)}, "region": {"startLine": line}}}


def _result(finding: Finding) -> dict[str, Any]:
    subject = f"{finding.case}: " if finding.case else ""
    result = {
        "ruleId": finding.rule,
        "level": _level(finding.severity),
        "message": _message(f"{subject}{finding.message}.\nFix: {finding.fix}"),
        "locations": [_location(finding.file, finding.line)],
        "properties": {"severity": finding.severity.word},
    }
    repeats = dict.fromkeys(line for line, _ in finding.repeats if line != finding.line)
    places = [
        *((place.file, place.line, place.case or "the other case") for place in finding.related),
        *((finding.file, line, "again in this case") for line in repeats),
    ]
    related = [
        {"id": number, **_location(file, line), "message": _message(text)}
        for number, (file, line, text) in enumerate(places[:_MOST_RELATED])
    ]
    return result | {"relatedLocations": related} if related else result
