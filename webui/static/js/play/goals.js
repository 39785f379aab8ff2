// The goal: choosing one, drawing a pattern of one's own, and showing it beside the board.

import { BoardDiagram, thumbnail } from "../board.js";
import { byId, html, whenChanged } from "../dom.js";
import { msg } from "../words.js";

const OWN_PATTERN = "own";

export class GoalChooser {
  #game;
  #pattern = new Set();
  #diagram = new BoardDiagram(byId("pattern-board"), { onTap: (cell) => this.#toggle(cell) });

  /** `onGoal(goal)` takes a goal's name, or a pattern as a list of its cells. */
  constructor(onGoal) {
    byId("goal").addEventListener("change", ({ target }) => {
      const { value } = target;
      if (value !== OWN_PATTERN) return onGoal(value);
      target.value = this.#game.goal;
      this.#pattern = new Set(this.#game.pattern);
      this.#drawPattern();
      byId("pattern").showModal();
    });
    byId("pattern-close").addEventListener("click", () => byId("pattern").close());
    byId("pattern-done").addEventListener("click", () => {
      byId("pattern").close();
      onGoal([...this.#pattern].join(" "));
    });
  }

  show(game) {
    this.#game = game;
    whenChanged(byId("goal"), [game.goal_choices, game.goal], () => [
      ...game.goal_choices.map((choice) => html("option", { value: choice.goal }, label(choice))),
      html("option", { value: OWN_PATTERN }, msg("Draw a pattern…")),
    ]);
    byId("goal").value = game.goal;

    const { diagram: board, pattern: pieces } = game;
    byId("target").hidden = !pieces;
    whenChanged(byId("target"), [board, pieces], () =>
      pieces ? [thumbnail({ board, pieces })] : [],
    );
    byId("target").setAttribute(
      "aria-label",
      msg("The pattern to leave: {cells}", { cells: pieces?.join(", ") }),
    );
  }

  #toggle(cell) {
    if (!this.#pattern.delete(cell)) this.#pattern.add(cell);
    this.#drawPattern();
  }

  #drawPattern() {
    this.#diagram.show({ board: this.#game.diagram, pieces: [...this.#pattern] });
    byId("pattern-done").disabled = !this.#pattern.size;
  }
}

function label({ goal, kind, title }) {
  const labels = {
    centre: msg("One piece in the centre"),
    anywhere: msg("One piece anywhere"),
    cell: msg("One piece on {cell}", { cell: goal }),
    pattern: msg("Your pattern"),
  };
  return labels[kind] ?? title;
}
