import { gql, t } from "/core.js";

export default async function orders(main) {
  const { me } = await gql("{ me { name } }");
  main.innerHTML = `
    <h1>${t("orders.title")}</h1>
    <h2>${t("orders.greeting", { name: me.name })}</h2>
    <button>${t("orders.export")}</button>
    <button>${t("orders.return")}</button>`;
}
