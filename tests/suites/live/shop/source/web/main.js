import { t } from "/core.js";
import cart from "/views/cart.js";
import catalog from "/views/catalog.js";
import login from "/views/login.js";
import orders from "/views/orders.js";

const routes = [
  { path: "/catalog", view: catalog },
  { path: "/cart", view: cart },
  { path: "/orders", view: orders, isPrivate: true },
  { path: "/login", view: login },
];

async function render() {
  const route = routes.find(({ path }) => path === (location.hash.slice(1) || "/catalog"));
  if (route?.isPrivate && !sessionStorage.token) return void (location.hash = "/login");
  navigator.sendBeacon("/analytics", location.hash);
  document.querySelector("#app").innerHTML = `
    <header><nav>
      <a href="#/catalog">${t("nav.catalog")}</a>
      <a href="#/cart">${t("nav.cart")}</a>
      ${sessionStorage.token ? `<a href="#/orders">${t("nav.orders")}</a>` : `<a href="#/login">${t("nav.signIn")}</a>`}
    </nav></header>
    <main>Loading…</main>`;
  const main = document.querySelector("main");
  await new Promise((done) => setTimeout(done, 150));
  if (route) await route.view(main);
  else main.innerHTML = "<h1>Page not found</h1>";
}

addEventListener("hashchange", render);
render();
