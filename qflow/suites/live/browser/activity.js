// Runs before a page's own scripts, and counts what they do and plan, so that qflow need not wait for an idle page.
(() => {
  let changes = 0;
  let tasks = 0;
  const timeouts = new Map();
  const intervals = new Map();
  const observer = new MutationObserver(() => changes++);
  const watch = (root) => observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
  const after = (owner, name, note) => {
    owner[name] = new Proxy(owner[name], {
      apply(original, self, given) {
        const result = Reflect.apply(original, self, given);
        note(result, given);
        return result;
      },
    });
  };
  const lengthOf = (animation) => animation.effect.getComputedTiming().endTime;
  const forget = (_, [id]) => timeouts.delete(id) || intervals.delete(id);
  watch(document);
  after(Element.prototype, "attachShadow", watch);
  // React draws in slices, which it sends to itself as messages.
  after(MessagePort.prototype, "postMessage", () => changes++);
  after(window, "requestAnimationFrame", () => tasks++);
  after(window, "requestIdleCallback", () => tasks++);
  after(window, "setTimeout", (id, [, delay]) => timeouts.set(id, performance.now() + (Number(delay) || 0)));
  after(window, "setInterval", (id, [, delay]) => intervals.set(id, Number(delay) || 0));
  after(window, "clearTimeout", forget);
  after(window, "clearInterval", forget);
  // With no graphics card, drawing a spinner takes more time than the page that it waits for.
  addEventListener("animationstart", ({ target }) => {
    for (const each of target.getAnimations({ subtree: true })) if (lengthOf(each) === Infinity) each.pause();
  }, true);
  window[Symbol.for("qflow.activity")] = () => {
    const now = performance.now();
    const isEnding = (each) => each.playState === "running" && lengthOf(each) < 2000;
    const waits = [...timeouts.values()].map((due) => due - now).concat([...intervals.values()]);
    timeouts.forEach((due, id) => due < now && timeouts.delete(id));
    changes += document.getAnimations().some(isEnding);
    const next = tasks ? 0 : waits.reduce((one, other) => Math.min(one, other), 1e9);
    tasks = 0;
    return [`${performance.timeOrigin} ${location.href} ${changes}`, next / 1000];
  };
})();
