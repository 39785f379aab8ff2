// What the game page says: whose turn it is, and the notes under the board.
// A note is `{text, tone?, animal?, title?}`.

import { counted, msg } from "../words.js";
import { animalsOf, called } from "./pictures.js";

const WINS = { red: msg("Red wins"), blue: msg("Blue wins") };

export function status(game, busy) {
  const { outcome, computer, puzzle, steps_left: steps } = game;
  if (puzzle?.solved) return msg("Caught!");
  if (puzzle) return game.over ? msg("It got away") : puzzle.task;
  if (outcome?.winner && computer && outcome.winner !== computer) return msg("You win!");
  if (outcome) return WINS[outcome.winner] ?? msg("A draw");
  if (game.computer_to_play) return busy ? msg("Thinking…") : msg("Tap the board to go on");
  if (computer) return counted("Your turn: {count} step", "Your turn: {count} steps", steps);
  return game.to_play === "red"
    ? counted("Red’s turn: {count} step", "Red’s turn: {count} steps", steps)
    : counted("Blue’s turn: {count} step", "Blue’s turn: {count} steps", steps);
}

/** With no animal chosen. */
export function news(game) {
  const { puzzle, outcome, last, so_far } = game;
  if (puzzle?.solved)
    return [{ text: puzzle.moral, tone: "good" }, { text: (so_far ?? last).message }];
  if (puzzle && game.over) return [{ text: msg("Not this time. Try another way.") }];
  if (outcome) return [{ text: outcome.message, tone: "good" }];
  const warning = game.count_warning && { text: game.count_warning, tone: "warn" };
  if (so_far) {
    const next = { text: msg("Make another step, or end the turn.") };
    return [warning, so_far.captures.length > 0 && { text: so_far.message }, next];
  }
  if (last) return [warning, { text: last.message }];
  return [
    warning,
    puzzle && { text: puzzle.moral },
    { text: msg("Tap an animal to see where it can go.") },
  ];
}

export function aboutAnimal(game, square) {
  const animals = animalsOf(game);
  const animal = animals[square];
  const name = called(animal);
  const peril = !game.puzzle && game.dangers[square];
  const danger = peril && { text: peril, tone: "warn", animal };
  if (!(square in game.options)) {
    const text = msg(
      "The {name} has {strength}. Tap one of its enemies to ask if it can take it.",
      { name, strength: animal.strength },
    );
    return [danger, { text, animal }];
  }
  const options = Object.entries(game.options[square]);
  const about = (test) =>
    options
      .filter(([, option]) => test(option))
      .map(([target, option]) => aboutOption(animals, target, option));
  const captures = about(canTake);
  const moves = options.some(([, option]) => option.allowed)
    ? msg("Tap a dot, and the {name} goes there.", { name })
    : msg("The {name} cannot move.", { name });
  const refused = options.some(([, option]) => !option.allowed);
  return [
    danger,
    ...captures,
    ...about((option) => option.allowed && option.on_the_way.length),
    !captures.length && { text: moves, animal },
    refused && { text: msg("Tap an enemy with × to see why it cannot be taken.") },
  ];
}

/** A capture that needs another first is not offered: one tap takes one animal. */
export const canTake = (option) => option.sums && option.allowed && !option.on_the_way.length;

export function aboutOption(animals, square, option) {
  const note = { text: option.message, animal: animals[square] };
  if (canTake(option))
    return { ...note, tone: "good", title: msg("Can take {square}.", { square }) };
  if (option.on_the_way.length) return note;
  return { ...note, title: msg("Cannot take {square}.", { square }) };
}
