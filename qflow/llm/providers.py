"""One request to a model, through its provider's own SDK."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from types import ModuleType
from typing import Any

from qflow.errors import QflowError
from qflow.secrets import mask

# A model that reasons can take minutes over one reply.
TIMEOUT_SECONDS = 600.0
RETRIES = 2
_LONGEST_CAUSE = 300
REFUSED, CUT_OFF, NONSENSE = "it refused", "its reply was cut off", "its reply did not fit the schema"
_KEY_HELP = "pass a valid key as `model-api-key`, or in QFLOW_MODEL_API_KEY"


@dataclass(frozen=True)
class ModelRequest:
    model: str
    system: str
    prompt: str
    schema: Mapping[str, Any]
    max_tokens: int
    #: How hard a model that reasons should think. None leaves it to the provider.
    effort: str | None = None


@dataclass(frozen=True)
class ModelReply:
    text: str
    #: None where the server does not count them.
    tokens: int | None
    setback: str | None = None


class NoReply(Exception):
    def __init__(self, reason: str, lasting: bool) -> None:
        super().__init__(reason)
        #: Further requests would fare no better.
        self.lasting = lasting


class RequestRejected(NoReply):
    """The server found fault with the request itself."""

    def __init__(self, status: int, body: object) -> None:
        said = body.get("error", body) if isinstance(body, dict) else body
        said = said.get("message", said) if isinstance(said, dict) else said
        self.cause = " ".join(mask(str(said or "no reason given")).split())[:_LONGEST_CAUSE]
        super().__init__(f"its server answered HTTP {status} ({self.cause.rstrip('.')})", lasting=True)


Provider = Callable[[ModelRequest], ModelReply]


def connect(provider: str, url: str | None, key: str | None) -> Provider:
    key = (key or "").strip()
    if not (key.isascii() and key.isprintable()):
        raise QflowError("the model's key holds a character that no key has", _KEY_HELP)
    if url and not url.lower().startswith(("http://", "https://")):
        raise QflowError("the model's address has no scheme", "start `model-url` with https:// or http://")
    if not key and not url:
        raise QflowError(f"the model's provider, {provider}, needs a key", _KEY_HELP)
    # A self-hosted server may need no key. Given none, an SDK would send it one from the environment.
    options = {"api_key": key or "none", "base_url": url, "timeout": TIMEOUT_SECONDS, "max_retries": RETRIES}
    return _anthropic(options) if provider == "anthropic" else _openai(options)


def _anthropic(options: dict[str, Any]) -> Provider:
    import anthropic

    client = anthropic.Anthropic(**options)

    def send(request: ModelRequest) -> ModelReply:
        output: Any = {"format": {"type": "json_schema", "schema": dict(request.schema)}}
        with _translated(anthropic, request.model):
            message = client.messages.create(
                model=request.model,
                max_tokens=request.max_tokens,
                system=request.system,
                messages=[{"role": "user", "content": request.prompt}],
                output_config=output | ({"effort": request.effort} if request.effort else {}),
            )
            text = "".join(block.text for block in message.content if block.type == "text")
            setback = {"end_turn": None, "refusal": REFUSED}.get(str(message.stop_reason), CUT_OFF)
            return ModelReply(text, message.usage.input_tokens + message.usage.output_tokens, setback)

    return send


def _openai(options: dict[str, Any]) -> Provider:
    import openai

    client = openai.OpenAI(**options)

    def send(request: ModelRequest) -> ModelReply:
        effort: Any = request.effort or openai.omit
        with _translated(openai, request.model):
            completion = client.chat.completions.create(
                model=request.model,
                max_completion_tokens=request.max_tokens,
                reasoning_effort=effort,
                messages=[{"role": "system", "content": request.system}, {"role": "user", "content": request.prompt}],
                response_format={
                    "type": "json_schema",
                    "json_schema": {"name": "answers", "schema": dict(request.schema), "strict": True},
                },
            )
            choice = completion.choices[0]
            reasons = {"length": CUT_OFF, "content_filter": REFUSED}
            setback = REFUSED if choice.message.refusal else reasons.get(choice.finish_reason)
            return ModelReply(
                choice.message.content or "", completion.usage.total_tokens if completion.usage else None, setback
            )

    return send


@contextmanager
def _translated(sdk: ModuleType, model: str) -> Iterator[None]:
    """Both SDKs name their errors alike. A mistake in the set-up fails the run; anything else costs only answers."""
    try:
        yield
    except (sdk.AuthenticationError, sdk.PermissionDeniedError) as error:
        raise QflowError(f"the model's provider rejected the key (HTTP {error.status_code})", _KEY_HELP) from error
    except sdk.NotFoundError as error:
        help = "check `model`, and `model-url`, which for an OpenAI-compatible server usually ends in /v1"
        raise QflowError(f"the model's provider does not know {model} (HTTP 404)", help) from error
    except (sdk.BadRequestError, sdk.UnprocessableEntityError) as error:
        raise RequestRejected(error.status_code, error.body) from error
    except sdk.RateLimitError as error:
        raise NoReply("its rate limit was reached", lasting=True) from error
    except sdk.APITimeoutError as error:
        raise NoReply("it timed out", lasting=True) from error
    except sdk.APIConnectionError as error:
        raise NoReply("its server could not be reached", lasting=True) from error
    except sdk.APIStatusError as error:
        raise NoReply(f"its server answered HTTP {error.status_code}", lasting=error.status_code >= 500) from error
    # The SDKs do not validate a body, so one of another shape fails only as it is read.
    except (AttributeError, IndexError, TypeError, ValueError) as error:
        raise NoReply(NONSENSE, lasting=False) from error
