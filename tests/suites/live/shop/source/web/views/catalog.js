import { gql, t } from "/core.js";

export default async function catalog(main) {
  main.innerHTML = `
    <h1>${t("catalog.title")}</h1>
    <input type="search" aria-label="${t("catalog.search")}">
    <label>${t("catalog.sort")} <select><option>Name</option><option>Price</option></select></label>
    <label><input type="checkbox"> ${t("catalog.inStock")}</label>
    <ul></ul>
    <p role="status"></p>
    <dialog><h2>${t("details.title")}</h2><button>${t("details.close")}</button></dialog>`;
  const [search, list] = [main.querySelector("input"), main.querySelector("ul")];
  async function fill() {
    const { teas } = await gql("query($q: String) { teas(search: $q) { id name } }", { q: search.value });
    const rows = teas.map(
      (tea) => `<li><h3>${tea.name}</h3><button value="${tea.id}">${t("catalog.add")}</button>
        <span style="cursor: pointer">${t("catalog.details")}</span></li>`,
    );
    list.innerHTML = rows.join("") || `<li>${t("catalog.empty")}</li>`;
  }
  search.onkeydown = (event) => event.key === "Enter" && fill();
  list.onclick = async ({ target }) => {
    if (!target.value) return main.querySelector("dialog").showModal();
    await gql("mutation($id: ID!) { addToCart(id: $id) }", { id: target.value });
    main.querySelector("[role=status]").textContent = t("catalog.added");
  };
  await fill();
}
