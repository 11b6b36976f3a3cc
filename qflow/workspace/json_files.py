"""JSON with limits on depth and numbers, and errors that name the line."""

import json
from typing import Any

from qflow.errors import QflowError

DEEPEST = 100


def load(content: bytes | str, name: str, half_characters: bool = False) -> Any:
    """The document in a file that errors call `name`. Half a character cannot be printed, or be part of a path."""
    too_deep = QflowError(f"{name} is nested over {DEEPEST} levels deep", "flatten it")
    try:
        data = json.loads(content)
        json.dumps(data, ensure_ascii=half_characters).encode()
    except json.JSONDecodeError as error:
        help = "look there for a missing quote, a trailing comma, a comment or a ``` fence"
        raise QflowError(f"{name}:{error.lineno}: not valid JSON: {error.msg}", help) from error
    except UnicodeDecodeError as error:
        raise QflowError(f"{name} is not UTF-8 text", "save it as UTF-8") from error
    except UnicodeEncodeError as error:
        half = ascii(error.object[error.start]).strip("'")
        raise QflowError(f"{name} holds {half}, which is half of a character", "complete or remove it") from error
    except ValueError as error:
        raise QflowError(
            f"{name} holds a number with thousands of digits", "correct it, or put it in quotes"
        ) from error
    except RecursionError as error:
        raise too_deep from error
    level = [data]
    for _ in range(DEEPEST + 1):
        members = (each.values() if isinstance(each, dict) else each for each in level if isinstance(each, dict | list))
        level = [member for own in members for member in own]
    if level:
        raise too_deep
    return data
