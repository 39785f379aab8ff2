// Text in the reader's language. Templates must be literals, for `make words` to find them.
// Each function gives a string, or a fragment where a parameter is a node.

export const LANGUAGE = document.documentElement.lang;

const { plurals, messages = {} } = JSON.parse(
  document.getElementById("translations")?.textContent ?? "{}",
);
const rules = new Intl.PluralRules(LANGUAGE);

export const msg = (text, parameters) => fill(messages[text]?.[0] ?? text, parameters);

/** For English that has several meanings: the `context` tells the translator which. */
export const msgIn = (context, text, parameters) =>
  fill(messages[`${context}|${text}`]?.[0] ?? text, parameters);

export function counted(one, many, count, parameters) {
  const form = messages[one]?.[plurals[rules.select(count)]] ?? (count === 1 ? one : many);
  return fill(form, { count, ...parameters });
}

/** As in "a, b and c". */
export function listed(items, conjunction = "and") {
  if (items.length < 2) return join(items);
  const others = join(items.flatMap((item) => [", ", item]).slice(1, -2));
  const last = items.at(-1);
  return conjunction === "or"
    ? msg("{others} or {last}", { others, last })
    : msg("{others} and {last}", { others, last });
}

const fill = (form, parameters) =>
  join(form.split(/\{(\w+)\}/).map((part, index) => (index % 2 ? parameters[part] : part)));

function join(parts) {
  if (!parts.some((part) => part instanceof Node)) return parts.join("");
  const fragment = new DocumentFragment();
  fragment.append(...parts);
  return fragment;
}
