// Which game and which armies this browser chose last, and what an army is called.

import { preference } from "../dom.js";
import { msg } from "../words.js";
import { called } from "./pictures.js";

export const lastChoice = preference("animals-choice", {});

export function armyTitle({ name, toys }) {
  if (name || !toys.length) return name || msg("New army");
  const leader = toys.reduce((one, other) => (other.strength > one.strength ? other : one));
  return msg("Team “{name}”", { name: called(leader) });
}
