// Building and updating the page. Text only ever enters it as text, never as markup.

import { msg } from "./words.js";

const TOAST_MS = 5000;

export const byId = (id) => document.getElementById(id);

/** An element. Attributes named `on...` are listeners; null and false leave one out. */
export function html(tag, attributes, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  element.append(...children.flat().filter((child) => child !== false && child != null));
  return element;
}

export function icon(name) {
  const symbol = svg("use", { href: `#icon-${name}` });
  return svg("svg", { class: "icon", "aria-hidden": "true" }, symbol);
}

const drawn = new WeakMap();

/** Give the element its `children()`, unless they were made from the same `content` last time. */
export function whenChanged(element, content, children) {
  const key = JSON.stringify(content);
  if (drawn.get(element) === key) return;
  drawn.set(element, key);
  element.replaceChildren(...children());
}

export function checkRadio(group, value) {
  for (const radio of group.elements) radio.checked = radio.value === value;
}

export const wantsMotion = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;

let toastTimer;

export function toast(message) {
  byId("toast").textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => byId("toast").replaceChildren(), TOAST_MS);
}

/** Tell a screen reader, and nobody else. */
export function announce(message) {
  byId("announcer").textContent = message;
}

/** Copy by selection, because plain http has no clipboard API. */
export function copyText(text, confirmation) {
  const focused = document.activeElement;
  const field = html("textarea", { class: "visually-hidden", readonly: "" }, text);
  document.body.append(field);
  field.select();
  field.setSelectionRange(0, text.length);
  const copied = document.execCommand("copy");
  field.remove();
  focused?.focus();
  if (copied) toast(confirmation);
  else prompt(msg("Copy this:"), text);
}

/** A choice that this browser remembers, where it is allowed to. */
export function preference(name, fallback) {
  const key = `pegsight.v1.${name}`;
  let value = fallback;
  try {
    value = JSON.parse(localStorage.getItem(key)) ?? fallback;
  } catch {
    // Storage is blocked: the choice lasts until the page closes.
  }
  return {
    get: () => value,
    set(chosen) {
      value = chosen;
      try {
        localStorage.setItem(key, JSON.stringify(chosen));
      } catch {
        // As above.
      }
    },
  };
}

/** The same, for the one who is playing. The first player has no id. */
export const ownPreference = (name, fallback) =>
  preference([name, document.body.dataset.player].filter(Boolean).join("."), fallback);
