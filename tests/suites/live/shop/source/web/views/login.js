import { t } from "/core.js";

export default function login(main) {
  main.innerHTML = `
    <h1>${t("login.title")}</h1>
    <div><input id="email" type="email" placeholder="${t("login.email")}"></div>
    <div><input id="password" type="password" placeholder="${t("login.password")}"></div>
    <button>${t("login.submit")}</button>
    <p role="alert"></p>`;
  main.querySelector("button").onclick = async () => {
    const body = new URLSearchParams({ grant_type: "password", username: email.value, password: password.value });
    const { access_token } = await (await fetch("/connect/token", { method: "POST", body })).json();
    if (!access_token) return void (main.querySelector("p").textContent = t("login.failed"));
    sessionStorage.token = access_token;
    location.hash = "/orders";
  };
}
