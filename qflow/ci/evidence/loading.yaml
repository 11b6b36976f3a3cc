# What is known to do nothing, when a module loads, that other code could rely on. A name that is missing here costs
# only a click: its fix is offered instead of written.

# With all their submodules.
plain-python: >
  aiofiles aiohttp anthropic anyio attr attrs boto3 botocore bs4 click cryptography dateutil django.conf
  django.contrib.auth.decorators django.core django.db django.forms django.http django.shortcuts django.template
  django.test django.urls django.utils django.views dotenv fastapi flask freezegun httpx huggingface_hub hypothesis
  jinja2 jsonschema jwt loguru lxml markupsafe matplotlib.pyplot mock networkx numpy openai packaging pandas psutil
  pydantic pymongo pytest pytz redis requests rich scipy setuptools six sklearn.datasets sklearn.metrics
  sklearn.model_selection sklearn.preprocessing sqlalchemy starlette tabulate tenacity toml tomli tqdm
  transformers typer typing_extensions urllib3 uvicorn werkzeug yaml

# Libraries that others may need loaded, but whose order among themselves does not matter.
movable-python: datasets django jax matplotlib sklearn torch torchvision

# Each by its exact name.
plain-node: >
  @actions/core @actions/github @jest/globals @playwright/test axios chai chalk classnames clsx commander date-fns
  dayjs debug dotenv execa express fast-glob fs-extra glob js-yaml lodash lodash-es moment next/head next/image
  next/link next/navigation next/router picocolors prop-types react react-dom react-redux react-router
  react-router-dom rxjs semver sinon supertest uuid vitest vue yaml yargs zod

# The part of Python's own library that is not plain.
acting-python: _strptime antigravity encodings idlelib readline rlcompleter site this turtle

# Functions that only compute a value. Here and below, the last part of a dotted name counts.
pure-calls: >
  Array Boolean Date Decimal Enum Error Field Map NewType Number OrderedDict ParamSpec Path RegExp Set String Symbol
  TypeVar URL WeakMap WeakSet abspath auto bool compile createContext defaultdict dict dirname entries field
  fileURLToPath filter float for forwardRef freeze from fromEntries frozenset get getLogger get_logger getenv int
  items join keys len list lower map max memo min namedtuple object parseInt partial promisify property range resolve
  set sorted split str strip timedelta tuple values

# Decorators and base classes that register nothing.
pure-wrappers: >
  ABC BaseModel Enum Exception Flag Generic IntEnum KeyError NamedTuple Protocol RuntimeError StrEnum TypeError
  TypedDict ValueError abstractmethod asynccontextmanager cache cached_property classmethod contextmanager dataclass
  define dict final frozen int list lru_cache object overload property runtime_checkable setter staticmethod str
  total_ordering tuple unique wraps
