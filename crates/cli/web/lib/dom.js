// Finding and making elements. Text only ever enters the page as text, never as markup.

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [kind]
 * @returns {T}
 */
export function byId(id, kind) {
  const found = document.getElementById(id);
  if (found instanceof (kind ?? HTMLElement)) return /** @type {T} */ (found);
  throw new Error(`The page lacks its element “${id}”.`);
}

/**
 * @template {Element} T
 * @param {T} node
 * @param {Record<string, string | number | boolean>} attributes
 */
export function withAttributes(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  return node;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean>} [attributes]
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  const node = withAttributes(document.createElement(tag), attributes);
  node.append(...children);
  return node;
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean>} [attributes]
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  node.append(...children);
  return withAttributes(node, attributes);
}

/**
 * @param {Record<string, string | number | boolean>} attributes
 * @param {() => void} action
 * @param {(Node | string)[]} children
 */
export function button(attributes, action, ...children) {
  const node = html("button", { type: "button", ...attributes }, ...children);
  node.addEventListener("click", action);
  return node;
}

/**
 * @param {string} id
 * @param {() => void} action
 */
export const onClick = (id, action) => byId(id).addEventListener("click", action);

/**
 * @param {string} id
 * @param {boolean} isEnabled
 */
export function enable(id, isEnabled) {
  // A button that is truly disabled drops the keyboard's focus.
  byId(id).setAttribute("aria-disabled", String(!isEnabled));
}

/**
 * Makes a row of buttons with values choose one of them.
 * @param {string} id
 * @param {(value: string) => void} choose
 * @returns {(value: string) => void} Shows which is chosen.
 */
export function choice(id, choose) {
  const buttons = [...byId(id).querySelectorAll("button")];
  for (const each of buttons) each.addEventListener("click", () => choose(each.value));
  return (value) => {
    for (const each of buttons) each.setAttribute("aria-pressed", String(each.value === value));
  };
}

/**
 * @param {string} id
 * @param {(fields: Record<string, string>) => void} action
 */
export function onSubmit(id, action) {
  const form = byId(id, HTMLFormElement);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const fields = [...new FormData(form, event.submitter)];
    action(Object.fromEntries(fields.map(([name, value]) => [name, String(value)])));
  });
}

/**
 * Whether an event is meant for a text field or a dialog, and not for the board.
 * @param {Event} event
 */
export function isForForm({ target }) {
  const fields = "dialog, textarea, select, input:not([type=checkbox])";
  return target instanceof Element && target.closest(fields) !== null;
}
