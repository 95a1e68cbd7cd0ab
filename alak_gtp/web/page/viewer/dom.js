// Builds and finds elements. Text only ever goes in as text, so no name can become markup.

/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */

/**
 * @template {Element} E
 * @param {E} target
 * @param {Attributes} attributes `false`, `null` and `undefined` remove one.
 */
export function withAttributes(target, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    const text = value === true && !name.startsWith("aria-") ? "" : `${value}`;
    if (value === false || value === null || value === undefined) target.removeAttribute(name);
    else if (target.getAttribute(name) !== text) target.setAttribute(name, text);
  }
  return target;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = withAttributes(document.createElement(tag), attributes);
  made.append(...children);
  return made;
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Node[]} children
 */
export function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  made.append(...children);
  return withAttributes(made, attributes);
}

/**
 * @template {HTMLElement} [E=HTMLElement]
 * @param {string} id
 * @param {new () => E} [kind]
 * @returns {E}
 */
export function byId(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof (kind ?? HTMLElement))) throw new Error(`the page lacks #${id}`);
  return /** @type {E} */ (found);
}

/** @type {WeakMap<Element, string>} */
const fillings = new WeakMap();

/**
 * Fills an element. To save painting, it does nothing if `facts` are the same as last time.
 * @param {Element} target
 * @param {unknown[]} facts
 * @param {() => (Node | string)[]} children
 */
export function refill(target, facts, children) {
  const key = JSON.stringify(facts);
  if (fillings.get(target) !== key) target.replaceChildren(...children());
  fillings.set(target, key);
}

/**
 * A small stone on its own patch of board, so that its colour reads the same in either theme.
 * @param {Colour} colour
 */
export function chip(colour) {
  return element("span", { class: `chip ${colour}`, role: "img", "aria-label": colour });
}

/**
 * Marks a button as unusable. Unlike `disabled`, this does not throw the keyboard's focus away.
 * @param {string} id
 * @param {boolean} isUsable
 */
export function enable(id, isUsable) {
  withAttributes(byId(id), { "aria-disabled": !isUsable });
}

/**
 * @param {string} id
 * @param {() => unknown} action
 */
export function onPress(id, action) {
  const button = byId(id);
  button.addEventListener("click", () => button.ariaDisabled === "true" || action());
}

/**
 * Makes a button copy text, and say for a moment that it has.
 * @param {string} id
 * @param {() => string | Promise<string>} text
 */
export function copyOnPress(id, text) {
  const button = withAttributes(byId(id), { "aria-live": "polite" });
  const label = button.textContent;
  onPress(id, async () => {
    const copying = async () => navigator.clipboard.writeText(await text());
    button.textContent = await copying().then(
      () => "Copied",
      () => "Not copied",
    );
    setTimeout(() => button.replaceChildren(label), 1500);
  });
}

/**
 * Refills a list of buttons. Each keeps its element, so neither the focus nor a click is lost.
 * @param {HTMLElement} list
 * @param {HTMLElement[]} buttons
 */
export function relist(list, buttons) {
  while (list.children.length > buttons.length) list.lastChild?.remove();
  for (const [index, button] of buttons.entries()) {
    const old = list.children[index];
    if (old instanceof HTMLElement) {
      old.replaceChildren(...button.childNodes);
      old.ariaCurrent = button.ariaCurrent;
      old.onclick = button.onclick;
    } else list.append(button);
  }
}
