"""GitHub's published descriptions, from the @octokit packages, trimmed once and cached."""

import json
import os
from functools import cache, wraps
from pathlib import Path
from zlib import crc32

from graphql import build_client_schema

MODULES = Path(__file__).parents[1] / "tools" / "node_modules"
OCTOKIT = MODULES / "@octokit"
AVAILABLE = (OCTOKIT / "openapi").is_dir()
# Schemas that are only ever used as one part of an `allOf`.
JOINED = "repository-rule"
PROSE = {"description", "summary", "example", "examples", "title", "externalDocs"}


def _read(path):
    return json.loads((OCTOKIT / path).read_bytes())


def _cached(build):
    @cache
    @wraps(build)
    def load():
        version = crc32(Path(__file__).read_bytes() + (MODULES.parent / "package.json").read_bytes())
        path = MODULES / ".cache" / "standin" / f"{build.__name__}-{version}.json"
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            draft = path.with_suffix(f".{os.getpid()}")
            draft.write_text(json.dumps(build()))
            draft.replace(path)
        return json.loads(path.read_bytes())

    return load


def _as_json_schema(node, partial=False):
    """OpenAPI 3.0 as draft 7, with objects closed so that neither side can invent a field."""
    if isinstance(node, list):
        return [_as_json_schema(item, partial) for item in node]
    if not isinstance(node, dict):
        return node
    schema = {
        key: {name: _as_json_schema(child, partial=name.startswith(JOINED)) for name, child in value.items()}
        if key in ("properties", "schemas", "parameters") and isinstance(value, dict)
        else _as_json_schema(value, partial=key in ("allOf", "anyOf", "oneOf"))
        for key, value in node.items()
        if key not in PROSE
    }
    if schema.get("properties") and not partial:
        schema.setdefault("additionalProperties", False)
        schema["properties"] = dict.fromkeys(schema.get("required", ()), True) | schema["properties"]
    return {"if": {"type": "null"}, "else": schema} if schema.get("nullable") is True else schema


@_cached
def rest():
    whole = _read("openapi/generated/api.github.com.json")
    paths = {path: item for path, item in whole["paths"].items() if not path.startswith(("/orgs", "/enterprises"))}
    components = {kind: whole["components"][kind] for kind in ("schemas", "parameters", "responses")}
    return _as_json_schema({"paths": paths, "components": components})


@_cached
def webhook_examples():
    """One example for each event and action, keyed as the webhook schemas are."""
    return {
        f"{event['name']}${example.get('action', 'event')}": example
        for event in _read("webhooks-examples/api.github.com/index.json")
        if event["name"].startswith(("pull_request", "issue", "workflow", "push", "merge_group"))
        for example in reversed(event["examples"])
    }


@cache
def webhook_schemas():
    return _read("webhooks-schemas/schema.json")["definitions"]


@cache
def graphql_schema():
    return build_client_schema(_read("graphql-schema/schema.json"), assume_valid=True)
