// What is said when a puzzle is solved.

import { counted, msg } from "../words.js";

/** Whether it was the player who solved it, and not a solution on show. */
export const isOwnWin = (game) => game.finish.solved && !game.guided && game.place > 0;

export function praise(game, advice) {
  if (game.edited) return [msg("The board was changed on the way, so the moves are not counted.")];
  if (game.guessed) return [msg("Some moves were not seen, so they are not counted.")];
  return [count(game.moves_played, game.par ?? advice?.fewest_moves), merit(game)];
}

function count(used, fewest) {
  if (!used) return null;
  if (used === fewest) {
    return counted(
      "{count} move: the fewest possible.",
      "{count} moves: the fewest possible.",
      used,
    );
  }
  const moves = counted("{count} move.", "{count} moves.", used);
  return fewest ? `${moves} ${dare(fewest)}` : moves;
}

export const dare = (fewest) =>
  counted("Can you do it in {count} move?", "Can you do it in {count} moves?", fewest);

function merit({ unaided, guided, lesson }) {
  if (typeof unaided !== "boolean") return null;
  if (unaided) return msg("You did it all by yourself, and earned a star!");
  if (guided) return msg("A solution helped you, so this sets no record.");
  return (!lesson || lesson.help === "none") && msg("Do it with no help to earn the star.");
}
