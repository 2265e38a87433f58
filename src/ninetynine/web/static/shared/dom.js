// The small library with which every script draws. `h` and `svg` make elements, and `patch` brings
// the page into line with them without disturbing focus, typing or the browser's own translation.
// It is written here because the pages may use no CDN, copied-in library or build step.

/** @typedef {Node | string | number | null | undefined | false | Child[]} Child */
/** @typedef {Record<string, any>} Props */
/** @typedef {HTMLElement | SVGElement} Drawn */

/** @type {WeakMap<Node, Props>} */
const propsOf = new WeakMap();
/**
 * The content last drawn in each element. `patch` compares with this and not with the page, since a
 * browser that translates the page swaps the text for its own.
 * @type {WeakMap<Node, { outline: string, text: string | null, elements: Drawn[] }>}
 */
const contentOf = new WeakMap();

/** Matches a text between the invisible Unicode marks that `untranslatable` puts round it. */
const UNTRANSLATABLE = /\u2068\u2060(.*?)\u2069/g;

/**
 * Marks a name or a number within a sentence, so that the browser does not translate it.
 * @param {string} value
 */
export const untranslatable = (value) => `\u2068\u2060${value}\u2069`;

/** The text without the marks that `untranslatable` adds. @param {string} text */
export const plain = (text) => text.replace(UNTRANSLATABLE, "$1");

/**
 * Makes an HTML element. Text is only ever added as text, never as markup. `on…` props are
 * handlers, `style` is an object, `key` tells like siblings apart, and `data-filled` makes `patch`
 * leave the content alone. A `bdi` holds a name, and so is never translated.
 * @param {string} name A tag with its classes, as in `button.quiet.big`.
 * @param {Props | null} [props]
 * @param {...Child} children
 */
export function h(name, props, ...children) {
  const tag = name.split(".")[0];
  const all = tag === "bdi" ? { translate: "no", ...props } : props;
  return fill(document.createElement(tag), name, all, children);
}

/** @param {string} name @param {Props | null} [props] @param {...Child} children */
export function svg(name, props, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name.split(".")[0]);
  return fill(element, name, props, children);
}

/**
 * Makes an icon, for players who cannot read the words beside it. The page must include the sprite
 * `templates/shared/icons.svg`, which defines the icons.
 * @param {string} name
 */
export function icon(name) {
  return svg("svg.icon", { "aria-hidden": true }, svg("use", { href: `#icon-${name}` }));
}

/**
 * Stops the browser from translating the names in HTML that the server has written.
 * @param {ParentNode} within
 */
export function leaveNamesUntranslated(within) {
  for (const name of within.querySelectorAll("bdi")) name.setAttribute("translate", "no");
}

/**
 * @template {Drawn} E
 * @param {E} element @param {string} name @param {Props | null | undefined} given
 * @param {Child[]} children
 */
function fill(element, name, given, children) {
  const classes = [...name.split(".").slice(1), given?.class].flat().filter(Boolean).join(" ");
  const props = { ...given, class: classes || null, key: `${name} ${given?.key ?? ""}` };
  const content = nodes(children);
  contentOf.set(element, describe(content));
  element.append(...content);
  update(element, {}, props);
  return element;
}

/** @param {Child[]} children @returns {Node[]} */
function nodes(children) {
  return children.flatMap((child) => {
    if (Array.isArray(child)) return nodes(child);
    if (child === null || child === undefined || child === false || child === "") return [];
    return [child instanceof Node ? child : textNode(String(child))];
  });
}

/** @param {string} text */
function textNode(text) {
  const parts = text.split(UNTRANSLATABLE);
  if (parts.length === 1) return document.createTextNode(text);
  return h("span.sentence", null, ...parts.map((it, at) => (at % 2 ? h("bdi", null, it) : it)));
}

/** @param {Node} node @returns {node is Drawn} */
const isElement = (node) => node instanceof HTMLElement || node instanceof SVGElement;

/** @param {Node} node */
const identity = (node) => propsOf.get(node)?.key ?? node.nodeName;

/**
 * Sums up some content for `patch`. The `outline` has its own text, and only its elements' keys.
 * @param {Node[]} content
 */
function describe(content) {
  return {
    outline: content.map((node) => node.nodeValue ?? `<${identity(node)}>`).join("\n"),
    text: content.map((node) => node.textContent).join(""),
    elements: content.filter(isElement),
  };
}

/**
 * Sets the props that differ from the last drawing, and no others, so that what a user has changed
 * stays.
 * @param {Drawn} element @param {Props} before @param {Props} after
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
      // A boolean is written as "true" or "false" if its name has a hyphen, as ARIA requires.
      element.setAttribute(name, value === true && !name.includes("-") ? "" : plain(String(value)));
    }
  }
  propsOf.set(element, after);
}

/**
 * Makes `parent` hold these children, keeping the nodes that it has wherever they fit.
 * @param {Element} parent @param {...Child} children
 */
export function patch(parent, ...children) {
  const content = nodes(children);
  const [before, now] = [contentOf.get(parent), describe(content)];
  // A translator may put copies in the place of the elements within a sentence.
  const areInPlace = before?.elements.every((element) => parent.contains(element));
  const isAlike = before?.outline === now.outline && (areInPlace || before.text === now.text);
  if (before && isAlike) {
    before.elements.forEach((kept, at) => bringUpToDate(kept, now.elements[at]));
    now.elements = before.elements;
  } else {
    now.elements = rearrange(parent, content).filter(isElement);
  }
  contentOf.set(parent, now);
}

/** @param {Drawn} kept @param {Node} wanted */
function bringUpToDate(kept, wanted) {
  const props = propsOf.get(wanted) ?? {};
  if (!props["data-filled"]) patch(kept, ...wanted.childNodes);
  update(kept, propsOf.get(kept) ?? {}, props);
}

/**
 * Replaces the children of `parent`, reusing those with the same key, and returns the nodes that it
 * now holds.
 * @param {Element} parent @param {Node[]} content
 */
function rearrange(parent, content) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const node of parent.childNodes) {
    if (!spare.get(identity(node))?.push(node)) spare.set(identity(node), [node]);
  }
  const wanted = content.map((node) => {
    const kept = spare.get(identity(node))?.shift();
    if (kept && isElement(kept)) bringUpToDate(kept, node);
    else if (kept && kept.nodeValue !== node.nodeValue) kept.nodeValue = node.nodeValue;
    return kept ?? node;
  });
  for (const unused of spare.values()) unused.forEach((node) => node.remove());
  wanted.forEach((node, at) => {
    if (parent.childNodes[at] !== node) parent.insertBefore(node, parent.childNodes[at] ?? null);
  });
  return wanted;
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Focuses the first element that matches, and returns whether there was one.
 * @param {string} selector
 */
export function focusOn(selector) {
  const element = document.querySelector(selector);
  if (element instanceof HTMLElement) element.focus({ preventScroll: true });
  return element !== null;
}

/**
 * Runs `draw`. If that removes or disables the focused control, the focus goes to the first element
 * marked `data-focus`.
 * @param {() => void} draw
 */
export function keepingFocus(draw) {
  const had = document.activeElement;
  draw();
  const isLost = had && had !== document.body && (!had.isConnected || had.matches(":disabled"));
  if (isLost && !focusOn("[data-focus]:not(:disabled)")) focusOn("#main");
}
