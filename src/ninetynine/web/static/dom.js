// Making elements, and bringing a page up to date without disturbing focus or typing.

/** @typedef {Node | string | number | null | undefined | false | Child[]} Child */
/** @typedef {Record<string, any>} Props */

/** @type {WeakMap<Node, Props>} */
const propsOf = new WeakMap();

/**
 * Text is only ever added as text. `on…` props are handlers, `style` is an object, and `key`
 * tells like siblings apart.
 * @param {string} name A tag with its classes, as in `button.quiet.big`.
 * @param {Props | null} [props]
 * @param {...Child} children
 */
export function h(name, props, ...children) {
  return fill(document.createElement(name.split(".")[0]), name, props, children);
}

/** @param {string} name @param {Props | null} [props] @param {...Child} children */
export function svg(name, props, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name.split(".")[0]);
  return fill(element, name, props, children);
}

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element @param {string} name @param {Props | null | undefined} given
 * @param {Child[]} children
 */
function fill(element, name, given, children) {
  const classes = [...name.split(".").slice(1), given?.class].flat().filter(Boolean).join(" ");
  const props = { ...given, class: classes || null, key: `${name} ${given?.key ?? ""}` };
  element.append(...nodes(children));
  update(element, {}, props);
  return element;
}

/** @param {Child[]} children @returns {Node[]} */
function nodes(children) {
  return children.flatMap((child) => {
    if (Array.isArray(child)) return nodes(child);
    if (child === null || child === undefined || child === false || child === "") return [];
    return [child instanceof Node ? child : document.createTextNode(String(child))];
  });
}

/**
 * Only what differs from the last drawing is touched, so what a user has changed stays.
 * @param {HTMLElement | SVGElement} element @param {Props} before @param {Props} after
 */
function update(element, before, after) {
  for (const name of Object.keys({ ...before, ...after })) {
    const value = after[name];
    if (value === before[name] || name === "key") continue;
    if (name === "style") {
      for (const part in value) element.style.setProperty(part, value[part]);
    } else if (name.startsWith("on") || name === "value" || name === "checked") {
      Reflect.set(element, name, value ?? null);
    } else if (value === null || value === undefined || (value === false && !name.includes("-"))) {
      element.removeAttribute(name);
    } else {
      element.setAttribute(name, value === true && !name.includes("-") ? "" : value);
    }
  }
  propsOf.set(element, after);
}

/** Make `parent` hold these children, keeping the nodes that it has wherever they fit.
 * @param {Element} parent @param {...Child} children */
export function patch(parent, ...children) {
  /** @param {Node} node */
  const identity = (node) => propsOf.get(node)?.key ?? node.nodeName;
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const node of parent.childNodes) {
    if (!spare.get(identity(node))?.push(node)) spare.set(identity(node), [node]);
  }
  const wanted = nodes(children).map((node) => {
    const kept = spare.get(identity(node))?.shift();
    if (kept instanceof HTMLElement || kept instanceof SVGElement) {
      const props = propsOf.get(node) ?? {};
      if (!props["data-filled"]) patch(kept, ...node.childNodes);
      update(kept, propsOf.get(kept) ?? {}, props);
    } else if (kept && kept.nodeValue !== node.nodeValue) {
      kept.nodeValue = node.nodeValue;
    }
    return kept ?? node;
  });
  for (const unused of spare.values()) unused.forEach((node) => node.remove());
  wanted.forEach((node, at) => {
    if (parent.childNodes[at] !== node) parent.insertBefore(node, parent.childNodes[at] ?? null);
  });
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Draw, and if that takes away the control that had the focus, give it to the first `data-focus`.
 * @param {() => void} draw
 */
export function keepingFocus(draw) {
  const had = document.activeElement;
  draw();
  if (had && had !== document.body && (!had.isConnected || had.matches(":disabled"))) {
    const next = document.querySelector("[data-focus]:not(:disabled)") ?? byId("main");
    if (next instanceof HTMLElement) next.focus({ preventScroll: true });
  }
}
