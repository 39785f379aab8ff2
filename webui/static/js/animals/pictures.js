// How an animal looks and what it is called. An animal is `{side, strength, name?, picture?}`.

import { byId, svg } from "../dom.js";
import { msg, msgIn } from "../words.js";

export const SIDES = ["red", "blue"];
export const SIDE_NAMES = { red: msgIn("side", "Red"), blue: msgIn("side", "Blue") };

/** The animals of a server's record, each with its toy's name and picture. */
export const animalsOf = ({ animals, toys = {} }) =>
  Object.fromEntries(
    Object.entries(animals).map(([square, animal]) => [square, { ...animal, ...toys[square] }]),
  );

export const called = ({ name, strength }) => name || byId(`face-${strength}`).dataset.species;

export function animalLabel(animal) {
  const parts = { name: called(animal), strength: animal.strength };
  return animal.side === "red"
    ? msg("red {name} {strength}", parts)
    : msg("blue {name} {strength}", parts);
}

export const isSameAnimal = (one, other) =>
  ["side", "strength", "name", "picture"].every((key) => (one?.[key] || 0) === (other?.[key] || 0));

export function animalPicture(animal) {
  return svg(
    "svg",
    { class: "animal", viewBox: "-60 -60 120 120", "aria-hidden": "true" },
    svg("use", { href: `#base-${animal.side}` }),
    face(animal),
    svg("circle", { cx: 37, cy: 37, r: 22 }),
    svg("text", { x: 37, y: 50 }, String(animal.strength)),
  );
}

/** A toy with no picture shows its initial, so that a zebra never turns into a mouse. */
function face({ side, strength, name, picture }) {
  const drawn = name
    ? svg("text", { class: "initial", x: -4, y: 20 }, [...name][0].toUpperCase())
    : svg("use", { href: `#face-${strength}`, transform: "translate(-3 -4) scale(0.95)" });
  if (!picture) return drawn;
  const photo = svg("image", {
    href: `/api/animals/pictures/${encodeURIComponent(picture)}`,
    x: -44,
    y: -44,
    width: 88,
    height: 88,
    "clip-path": `url(#frame-${side})`,
    onerror: () => photo.replaceWith(drawn),
  });
  return photo;
}
