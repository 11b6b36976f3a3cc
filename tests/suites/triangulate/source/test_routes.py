"""Where the source defines an address."""

import pytest

from qflow.suites.live.screen import Screen, nodes_of
from qflow.suites.triangulate.locations import Folder
from qflow.suites.triangulate.source.files import SourceRepository
from qflow.suites.triangulate.source.index import SourceIndex
from qflow.suites.triangulate.source.routes import parameter_evidence, route_evidence
from tests.suites.builders import write

FILES = {
    "router.tsx": 'routes = [\n{ path: "teas" },\n{ path: "teas/:id" },\n// { path: "old" }\n{ path: "/" }]',
    "web.go": 'm.Group("/user", func() {\nm.Get("/login", SignIn)\n})',
    "other.go": 'm.Get("/login", Elsewhere)',
    "orders.py": 'urlpatterns = [path("add/", add)]',
    "stock.py": 'urlpatterns = [path("add/", add)]\nsize = request.GET["page_size"]',
    "api/users.py": '@router.get("/users")\ndef users(): return query.get("settings")',
    "config/routes.rb": "get 'about'",
    "nav.html": '<a href="{{ root }}/help/terms">Terms</a>\n<input name="q" placeholder="Find">',
    "web/nuxt.config.js": "",
    "web/pages/pots/_id/lids.vue": "<template><h1>Lids</h1></template>",
    "web/pages/about-us/index.vue": "<template><h1>About us</h1></template>",
    "urls.py": 'urlpatterns = [path("about-us/", data)]',
    "kit/svelte.config.js": "",
    "kit/src/routes/(shop)/cups/[id]/+page.svelte": "<h1>Cup</h1>",
    "kit/src/routes/cups/Saucer.svelte": "<p>Saucer</p>",
    "plain/pages/spoons.vue": "<template><h1>Spoons</h1></template>",
    "far.html": '<a href="{% url "old" %}"><input name="s">',
}


@pytest.fixture
def source(tmp_path):
    return SourceIndex([SourceRepository(Folder("shop", write(tmp_path, FILES)), "en")])


@pytest.mark.parametrize(
    ("path", "place"),
    [
        ("/teas", "shop/router.tsx:2"),
        ("/teas/42", "shop/router.tsx:3"),
        ("/user/login", "shop/web.go:2"),
        ("/orders/add/", "shop/orders.py:1"),
        ("/help/terms", "shop/nav.html:1"),
        ("/teas/archive", ""),
        ("/people/add/", ""),
        ("/", ""),
        ("/terms", ""),
        ("/old", ""),
        ("/about", "shop/config/routes.rb:1"),
        ("/api/users", "shop/api/users.py:1"),
        ("/pots/3/lids", "shop/web/pages/pots/_id/lids.vue:1"),
        ("/about-us", "shop/web/pages/about-us/index.vue:1"),
        ("/cups/3", "shop/kit/src/routes/(shop)/cups/[id]/+page.svelte:1"),
        ("/cups/Saucer", ""),
        ("/spoons", ""),
        ("/users", ""),
        ("/api/settings", ""),
    ],
)
def test_a_route_spells_out_the_end_of_the_path(path, place, source):
    assert route_evidence(source, path).anchor == place


@pytest.mark.parametrize(("name", "place"), [("q", "shop/nav.html:2"), ("s", ""), ("page_size", "shop/stock.py:2")])
def test_a_short_parameter_counts_only_in_a_file_of_the_page(name, place, source):
    screen = Screen(nodes=nodes_of([{"role": "link", "name": "Terms"}, {"role": "textbox", "name": "Find"}]))
    assert parameter_evidence(source, name, screen).anchor == place
