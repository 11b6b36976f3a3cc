// What the accessibility tree leaves out, for each element that is drawn. It changes nothing and reads no value.
(selectors) => {
  const picked = selectors.map((selector) => {
    try {
      return new Set(document.querySelectorAll(selector));
    } catch {
      return new Set();
    }
  });
  const rows = [];
  const forms = [...document.forms];
  // Parked beside the page, or folded to nothing. What is positioned may escape from a folded ancestor.
  const isOutOfSight = (element, box, inherited) => {
    const isTiny = box.width <= 1 || box.height <= 1;
    const isBefore = box.right + scrollX <= 0 || box.bottom + scrollY <= 0;
    const isBeyond = box.left >= innerWidth || box.top >= innerHeight;
    if (!inherited && !isTiny && !isBefore && !isBeyond) return false;
    const { position, overflow } = getComputedStyle(element);
    if (isTiny) return inherited || overflow !== "visible";
    if (position === "fixed") return isBefore || isBeyond;
    return position === "absolute" ? isBefore || (inherited && isBeyond) : inherited;
  };
  // What makes a control look like a button: a fill, a frame or a shadow of its own.
  const isBoxed = (element) => {
    const style = getComputedStyle(element);
    const isPainted = (colour) => !/^rgba\(.*, 0\)$/.test(colour);
    const hasEdge = (side) => parseFloat(style[`border${side}Width`]) > 0 && isPainted(style[`border${side}Color`]);
    const isFilled = isPainted(style.backgroundColor) || style.backgroundImage.includes("gradient");
    return isFilled || style.boxShadow !== "none" || (hasEdge("Top") && hasEdge("Bottom"));
  };
  const visit = (element, parent, unseen) => {
    if (!(element instanceof HTMLElement || element.localName === "svg")) return;
    if (element.checkVisibility({ visibilityProperty: true })) {
      const read = (...names) => names.map((name) => element.getAttribute(name)).filter(Boolean);
      const box = element.getBoundingClientRect();
      unseen = isOutOfSight(element, box, unseen);
      const current = read("aria-current").filter((value) => value !== "false");
      const isControl = element.matches("a, button");
      const isSpread = box.width > innerWidth * 0.9 && box.height > innerHeight * 0.9;
      const icon = isControl ? element.querySelector("svg, i, img") : null;
      // A form has a property for each of its fields, which may be called `labels` or `children`.
      const labels = element.matches("input, select, textarea, button") ? [...(element.labels ?? [])] : [];
      rows.push({
        parent,
        box: [box.x, box.y, box.width, box.height].map(Math.round),
        names: [element.localName, ...read("class", "id", "name", "data-testid", "data-state", "data-type")].join(" "),
        icon: icon?.getAttribute("class"),
        // Bootstrap moves a tooltip out of `title`.
        aliases: [
          ...read("placeholder", "title", "data-original-title", "data-bs-original-title"),
          ...labels.filter((label) => !label.contains(element)).map((label) => label.innerText),
        ],
        form: forms.indexOf(element.form) + 1,
        opaque: element.checkVisibility({ opacityProperty: true }),
        states: [
          element.type === "password" && "masked",
          element.type === "submit" && element.form && "submits",
          element.matches("a, button, input, span, summary, [role]") && isBoxed(element) && "boxed",
          icon && "pictured",
          isControl && !element.textContent.trim() && "wordless",
          unseen && "unseen",
          isSpread && getComputedStyle(element).position === "fixed" && "overlay",
          element.matches("details[open] > summary") && "expanded",
          element.readOnly && "readonly",
          element.isContentEditable && !element.parentElement?.isContentEditable && "editable",
          current.length && "selected",
        ].filter(Boolean),
        selectors: selectors.filter((_, index) => picked[index].has(element)),
      });
      parent = rows.length - 1;
    } else if (getComputedStyle(element).display === "none") {
      return;
    }
    for (const holder of [element, element.shadowRoot]) {
      for (let child = holder?.firstElementChild; child; child = child.nextElementSibling) visit(child, parent, unseen);
    }
  };
  for (const child of document.body?.children ?? []) visit(child, -1, false);
  return JSON.stringify(rows);
}
