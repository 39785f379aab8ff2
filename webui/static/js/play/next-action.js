// The big button: whatever the player most likely wants now.

import { msg } from "../words.js";
import { COACH_STEPS, firstHelp, hasOnlyItsBestTry, stepShown } from "./coach.js";

const MORE_HELP = {
  verdict: [msg("Which piece?"), "piece"],
  piece: [msg("Which jump?"), "jump"],
  ...COACH_STEPS,
};

const action = (label, deed, argument) => ({ label, deed, argument });

/** Its `label`, and the `deed` to be done with its `argument`. Null while an answer is awaited. */
export function nextAction({ game, advice, searching, waiting, level, playsAlone }) {
  if (waiting) return null;
  if (searching) return action(msg("Stop searching"), "stopSearching");
  if (advice?.failure) return action(msg("Try again"), "refresh");
  const isOver = game.finish.state !== "unfinished";
  if (level === "none" && isOver && !game.finish.solved && game.place) {
    return action(msg("What went wrong?"), "askFor", "review");
  }
  if (level === "review" && (!advice || advice.working)) return null;
  if (!isOver && hasOnlyItsBestTry(advice, level)) {
    return action(msg("See the best try"), "showSolution");
  }
  if (advice?.way_back) {
    const back = advice.mistake ? msg("Take it back") : msg("Go back there");
    return action(playsAlone ? msg("Try again from here") : back, "goTo", advice.way_back.place);
  }
  if (isOver) return whereNext(game);
  if (level === "none")
    return { ...action(msg("Help me"), "askFor", firstHelp(game)), quiet: true };
  if (!advice?.jump) return null;
  if (level in MORE_HELP) {
    const [label, more] = MORE_HELP[stepShown(level, advice)];
    return action(label, "askFor", more);
  }
  return action(msg("Make this jump"), "jump", advice.jump);
}

function whereNext({ puzzle, lesson, classic, finish, guided }) {
  if (!puzzle) return action(msg("New game"), "visit", "/");
  if (!finish.solved) return action(msg("Start again"), "startAgain");
  if (guided) return action(msg("Now try it yourself"), "startAgain");
  if (lesson?.next) return action(msg("Next lesson"), "visit", `/?position=${lesson.next}`);
  if (!classic) return action(msg("More puzzles"), "visit", "/puzzles#back");
  return action(msg("Next: {title}", classic.next), "visit", `/?position=${classic.next.name}`);
}
