// Filling the game's panels from its state.

import { byId, html, icon } from "../dom.js";

const LONGEST_UNBROKEN = 20; // characters, which fit on any phone

export function showVerdict({ tone, symbol, title, lines, spoken, progress }) {
  byId("verdict").className = `verdict ${tone}`;
  byId("progress").hidden = progress === undefined;
  byId("progress").value = progress ?? 0;
  // A screen reader repeats whatever is replaced, even by the same words.
  whenChanged(byId("verdict-text"), [title, lines, spoken], () => {
    const spinner = html("span", { class: "spinner" });
    byId("verdict-icon").replaceChildren(symbol === "spinner" ? spinner : icon(symbol));
    byId("verdict-title").textContent = title;
    const unseen = spoken ? [html("p", { class: "visually-hidden" }, spoken)] : [];
    return [...lines.filter(Boolean).map(paragraph), ...unseen];
  });
}

function paragraph(line) {
  const bold = (text) => html("b", { class: text.length <= LONGEST_UNBROKEN && "unbroken" }, text);
  const parts = line.split("*").map((part, index) => (index % 2 ? bold(part) : part));
  return html("p", {}, parts);
}

export function showMoves({ moves, at, shown }, mistake, goTo) {
  const list = byId("moves");
  whenChanged(list, moves, () =>
    moves.map(({ move, end }, index) => {
      const number = html("small", {}, `${index + 1}.`);
      return html(
        "li",
        {},
        html("button", { type: "button", onclick: () => goTo(end) }, number, move),
      );
    }),
  );
  const current = at ? moves.findIndex(({ end }) => end >= at) : -1;
  const upcoming = shown ? moves.findIndex(({ end }) => end > at) : -1;
  list.querySelectorAll("button").forEach((button, index) => {
    button.classList.toggle("ahead", index > current);
    button.classList.toggle("upcoming", index === upcoming);
    button.classList.toggle("mistake", index + 1 === mistake?.move_number);
    if (index === current) button.setAttribute("aria-current", "step");
    else button.removeAttribute("aria-current");
  });
}

export function showControls({ game, mode, advice }, next) {
  for (const element of byId("game").querySelectorAll("[data-modes], [data-needs-reader]")) {
    const { modes } = element.dataset;
    element.hidden = modes ? !modes.split(" ").includes(mode) : !game.readable;
  }
  const scan = game.scan?.current ? game.scan : null;
  const hopeless = advice?.winnable === false;
  const visible = {
    clear: !scan,
    fill: !scan,
    "move-grid": scan?.photo,
    adopt: !scan?.set_up,
    "check-again": scan?.set_up,
    "copy-moves": game.moves.length,
    solutions: (game.finish?.state ?? "unfinished") === "unfinished",
    "shortest-solution": !hopeless,
    "set-up": mode !== "correct" && offersSetUpCheck(game),
  };
  for (const [id, shown] of Object.entries(visible)) byId(id).hidden = !shown;

  // Not `disabled`, which would drop the keyboard's focus at the end of the line.
  const [atStart, atEnd] = [game.at === 0, game.at === game.line.length];
  const idle = { undo: atStart, back: atStart, first: atStart, redo: atEnd, forward: atEnd };
  for (const [id, off] of Object.entries({ ...idle, autoplay: atEnd, next: !next })) {
    byId(id).setAttribute("aria-disabled", off);
  }
  if (next || advice) byId("next").textContent = next?.label ?? "Thinking…";
  byId("confirm").textContent = scan?.unsure.length ? "Looks right" : "Done";
  byId("any-solution").lastChild.textContent = hopeless ? "Best finish" : "Solution";
  byId("any-solution").setAttribute("aria-pressed", game.shown === "any");
  byId("shortest-solution").setAttribute("aria-pressed", game.shown === "shortest");
  byId("game-title").textContent = game.title;

  whenChanged(byId("goal"), game.goals, () =>
    game.goals.map((goal) => html("option", { value: goal }, goalLabel(goal))),
  );
  byId("goal").value = game.goal;
}

function offersSetUpCheck({ puzzle, readable, at, scan }) {
  return puzzle && readable && at === 0 && (!scan || (scan.set_up && !scan.news));
}

const goalLabel = (goal) =>
  `One piece ${{ centre: "in the centre", anywhere: "anywhere" }[goal] ?? `on ${goal}`}`;

const drawn = new WeakMap();

function whenChanged(element, content, children) {
  const key = JSON.stringify(content);
  if (drawn.get(element) === key) return;
  drawn.set(element, key);
  element.replaceChildren(...children());
}
