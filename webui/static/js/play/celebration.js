// Confetti over the board, for as long as it shows a win of the player's own.

import { byId, html, whenChanged } from "../dom.js";

const SCRAPS = 44;

export function celebrate(won) {
  whenChanged(byId("confetti"), won, () => (won ? Array.from({ length: SCRAPS }, scrap) : []));
}

/** They fly out from the middle, and come to rest around it. */
function scrap(_, index) {
  const element = html("i");
  const [angle, reach] = [(2 * Math.PI * index) / SCRAPS, 22 + 25 * Math.random()];
  const looks = {
    "--x": `${50 + reach * Math.cos(angle)}%`,
    "--y": `${50 + reach * Math.sin(angle)}%`,
    "--hue": index * 67,
    "--spin": `${1 + 2 * Math.random()}turn`,
  };
  for (const [name, value] of Object.entries(looks)) element.style.setProperty(name, value);
  return element;
}
