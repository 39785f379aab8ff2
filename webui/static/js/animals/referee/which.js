// Which of a few turns was it? Each is drawn on the part of the picture where they all happen.

import { byId, html, svg } from "../../dom.js";
import { arrow, SQUARES } from "../board.js";
import { match } from "../match.js";
import { Question } from "./question.js";

const FEWEST_SQUARES = 3; // across a choice's picture

export class Which extends Question {
  #choose;

  constructor({ choose, reject }) {
    super("which");
    this.#choose = choose;
    byId("which-none").addEventListener("click", () => {
      this.close();
      reject();
    });
  }

  draw({ message, choices, squares }, picture) {
    const flipped = match.game.computer === "red";
    const place = (name) => {
      const index = flipped ? 63 - SQUARES.indexOf(name) : SQUARES.indexOf(name);
      return [index % 8, Math.floor(index / 8)];
    };
    const places = [...squares, ...choices.flatMap(({ arrows }) => arrows.flat())].map(place);
    const photo = { href: picture, x: -1, y: -1, width: 10, height: 10 };
    const button = ({ message, arrows }, number) =>
      html(
        "button",
        { type: "button", class: "choice", onclick: () => this.#choose(number) },
        svg(
          "svg",
          { viewBox: frameRound(places), "aria-hidden": "true" },
          svg("image", { ...photo, transform: flipped && "rotate(180 4 4)" }),
          arrows.map((step) => arrow(...step.map(place), "hint")),
        ),
        message,
      );
    byId("which-title").textContent = message;
    byId("which-choices").replaceChildren(...choices.map(button));
  }
}

function frameRound(places) {
  if (!places.length) return "0 0 8 8";
  const spans = [0, 1]
    .map((axis) => places.map((place) => place[axis]))
    .map((all) => [Math.min(...all), Math.max(...all) + 1]);
  const side = Math.max(FEWEST_SQUARES, ...spans.map(([low, high]) => high - low + 0.5));
  const corner = spans.map(([low, high]) => (low + high - side) / 2);
  return [...corner.map((edge) => Math.min(Math.max(edge, -1), 9 - side)), side, side].join(" ");
}
