const messages = await (await fetch("/locales/en.json")).json();

export const t = (key, values = {}) =>
  key.split(".").reduce((node, part) => node[part], messages).replace(/\{(\w+)\}/g, (_, name) => values[name]);

export async function gql(query, variables) {
  const headers = { "Content-Type": "application/json", Authorization: `Bearer ${sessionStorage.token}` };
  const response = await fetch("/graphql", { method: "POST", headers, body: JSON.stringify({ query, variables }) });
  return (await response.json()).data;
}
