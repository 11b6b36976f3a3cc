import { t } from "/core.js";

// The "Gift wrap" button was here once.
export default function cart(main) {
  main.innerHTML = `
    <h1>${t("cart.title")}</h1>
    <label>${t("cart.coupon")} <input></label>
    <button>${t("cart.apply")}</button>
    <button>${t("cart.requestQuote")}</button>
    <button>${t("cart.share")}</button>
    <button disabled>${t("cart.checkout")}</button>`;
}
