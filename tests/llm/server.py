"""A loopback server that speaks Anthropic's Messages protocol and OpenAI's Chat Completions protocol.

with ModelServer() as model:
    model.answer = lambda item, context: {"verdict": "fine"}  # the fields of one answer; None leaves it out
    settings = Settings(..., **model.settings("anthropic"))  # or model.flags(), or model.inputs()
"""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY = "test-model-key-0123456789"
MODEL = "test-model"
PROVIDERS = ("anthropic", "openai")
ERRORS = {
    400: "invalid_request_error",
    401: "authentication_error",
    404: "not_found_error",
    429: "rate_limit_error",
    500: "api_error",
    529: "overloaded_error",
}
# What the providers' structured outputs both accept.
KEYWORDS = {"type", "enum", "description", "items", "properties", "required", "additionalProperties", "anyOf"}


class ModelServer:
    def __init__(self):
        self.answer = lambda item, context: None
        #: An HTTP status, "refusal", "cut-off", "hang", "not-json" or "wrong-body".
        self.fault = None
        #: The highest limit on a reply that the model takes.
        self.most_tokens = 64_000
        #: What it spends on reasoning before it answers.
        self.reasoning_tokens = 0
        self.requests = []
        self.headers = []
        self._closing = threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self._server.model = self

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()

    @property
    def sent(self):
        """Everything that the model was sent."""
        return json.dumps(self.requests, ensure_ascii=False)

    def settings(self, provider="anthropic"):
        url = f"http://127.0.0.1:{self._server.server_port}{'/v1' if provider == 'openai' else ''}"
        return {"model": f"{provider}/{MODEL}", "model_url": url, "model_api_key": KEY}

    def inputs(self, provider="anthropic"):
        return {name.replace("_", "-"): value for name, value in self.settings(provider).items()}

    def flags(self, provider="anthropic"):
        """The command line also needs QFLOW_MODEL_API_KEY set to KEY."""
        settings = self.settings(provider)
        return ["--model", settings["model"], "--model-url", settings["model_url"]]

    def text(self, body):
        if self.fault == "hang":
            self._closing.wait()
        if self.fault == "not-json":
            return "Certainly! Here is my answer."
        asked = json.loads(body["messages"][-1]["content"])
        answers = [(entry["id"], self.answer(entry["item"], asked["context"])) for entry in asked["items"]]
        text = json.dumps({"answers": [{"id": id, **answer} for id, answer in answers if answer is not None]})
        return text[:-5] if self.fault == "cut-off" else text


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        model = self.server.model
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        model.requests.append(body)
        model.headers.append(dict(self.headers))
        anthropic = self.path == "/v1/messages"
        limit = body.get("max_tokens") or body.get("max_completion_tokens")
        if status := self.refusal(model, body, anthropic) or (400 if limit > model.most_tokens else None):
            said = "max_tokens is too large" if limit > model.most_tokens else f"the cause of the {status}"
            error = {"type": ERRORS[status], "message": said}
            self.reply(status, {"type": "error", "error": error} if anthropic else {"error": {**error, "code": None}})
        elif model.fault == "wrong-body":
            self.reply(200, {"status": "ok"})
        else:
            fault = "cut-off" if limit <= model.reasoning_tokens else model.fault
            self.reply(200, (message if anthropic else completion)(model.text(body), fault))

    def refusal(self, model, body, anthropic):
        key = (anthropic and self.headers["x-api-key"]) or self.headers.get("Authorization", "").removeprefix("Bearer ")
        if key != KEY:
            return 401
        if body["model"] != MODEL or not (anthropic or self.path == "/v1/chat/completions"):
            return 404
        wanted = body["output_config"]["format"] if anthropic else body["response_format"]["json_schema"]
        if not is_strict(wanted["schema"], KEYWORDS if anthropic else KEYWORDS | {"maxItems"}) or (
            anthropic and not (self.headers["anthropic-version"] and body["max_tokens"])
        ):
            return 400
        return model.fault if model.fault in ERRORS else None

    def reply(self, status, data):
        content = json.dumps(data).encode()
        try:
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(content)))
            self.send_header("retry-after-ms", "1")
            self.end_headers()
            self.wfile.write(content)
        except ConnectionError:
            pass

    def log_message(self, *_):
        pass


def is_strict(schema, keywords):
    if not set(schema) <= keywords:
        return False
    fields = schema.get("properties", {})
    closed = schema.get("additionalProperties") is False and set(schema.get("required", ())) == set(fields)
    inner = [*fields.values(), *schema.get("anyOf", ()), *([schema["items"]] if "items" in schema else [])]
    return (closed or schema.get("type") != "object") and all(is_strict(each, keywords) for each in inner)


def message(text, fault):
    return {
        "id": "msg_1",
        "type": "message",
        "role": "assistant",
        "model": MODEL,
        "content": [] if fault == "refusal" else [{"type": "text", "text": text}],
        "stop_reason": {"refusal": "refusal", "cut-off": "max_tokens"}.get(fault, "end_turn"),
        "stop_sequence": None,
        "usage": {"input_tokens": 100, "output_tokens": 20},
    }


def completion(text, fault):
    said = {"content": None, "refusal": "I cannot help with that."} if fault == "refusal" else {"content": text}
    finish = "length" if fault == "cut-off" else "stop"
    return {
        "id": "chatcmpl-1",
        "object": "chat.completion",
        "created": 1,
        "model": MODEL,
        "choices": [{"index": 0, "message": {"role": "assistant", **said}, "finish_reason": finish}],
        "usage": {"prompt_tokens": 100, "completion_tokens": 20, "total_tokens": 120},
    }
