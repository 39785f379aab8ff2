// The screen of one game: what a tap or a button does, and drawing the result.

import { api } from "../api.js";
import { BoardDiagram } from "../board.js";
import { announce, byId, checkRadio, copyText, preference, toast } from "../dom.js";
import { address, go } from "./address.js";
import { showHistory } from "./history.js";
import { oneTapAtATime } from "./one-tap.js";
import { showControls, showVerdict } from "./panels.js";
import { PhotoView } from "./photo-view.js";
import { modeOf, piecesShown, sceneOf } from "./scene.js";
import { Session } from "./session.js";
import { Stepper } from "./stepper.js";
import { verdictOf } from "./verdict.js";

const MORE_HELP = { verdict: ["Which piece?", "piece"], piece: ["Which jump?", "jump"] };
const THINKING = { tone: "", symbol: "spinner", title: "Thinking…", lines: [] };
const WAITING = { ...THINKING, title: "Waiting for Pegsight…" };

// A photo asks for a hint. A puzzle on the screen would be spoilt by one.
const photoHelp = preference("help", "jump");
const puzzleHelp = preference("puzzle-help", "verdict");

export class GameScreen {
  session = null;
  diagram = new BoardDiagram(byId("diagram"), { onTap: (cell) => this.#tap(cell) });
  #photo = new PhotoView(byId("photo"), (cell) => this.#tap(cell));
  #stepper = new Stepper(this);
  #selected = null;
  #helpForNow = null;
  #drawnPieces;

  /** `onOtherGame(game)` opens a game that was started from this one. */
  constructor({ onOtherGame, onMoveGrid }) {
    const moveList = () => this.#game.moves.map(({ move }) => move).join(", ");
    const startAnew = () =>
      this.#inTurn(async () => onOtherGame(await api("/api/games", { copy: this.#game.id })));
    const decisions = {
      next: () => this.#nextAction()?.run(),
      confirm: () => this.#confirm(),
      adopt: startAnew,
      "play-on": () => this.session.change({ play_on: true }),
      "put-right": () => this.session.change({ put_right: true }),
      "close-solution": () => this.session.change({}, { method: "DELETE", route: "/solution" }),
    };
    const actions = {
      correct: () => this.#setCorrecting(true),
      clear: () => this.#setAll(false),
      fill: () => this.#setAll(true),
      turn: () => this.session.change({ turn: 1 }),
      "new-game": startAnew,
      "move-grid": () => onMoveGrid(this.#game),
      "stop-waiting": () => this.session.stopWaiting(),
      "any-solution": () => this.#showSolution(false),
      "shortest-solution": () => this.#showSolution(true),
      "copy-moves": () => copyText(moveList(), "Moves copied."),
      "copy-game": () => copyText(this.#game.text, "Game copied."),
      "copy-link": () => copyText(location.origin + this.#game.game_link, "Link copied."),
    };
    for (const [id, action] of Object.entries(decisions)) oneTapAtATime(byId(id), action);
    for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
    byId("goal").addEventListener("change", ({ target }) =>
      this.session.change({ goal: target.value }),
    );
    byId("help").addEventListener("change", ({ target }) => {
      this.#help.set(target.value);
      this.#helpForNow = null;
      this.#draw();
    });
    const catchUp = () => document.hidden || this.session?.refresh();
    document.addEventListener("visibilitychange", catchUp);
    addEventListener("focus", catchUp);
  }

  open(game) {
    this.close();
    this.session = new Session(game, () => this.#draw());
    this.#drawnPieces = null;
    showVerdict(THINKING);
    this.#draw();
  }

  close() {
    this.#stepper.pause();
    this.session?.close();
    this.session = null;
  }

  get mode() {
    return modeOf(this.#game, this.#correcting);
  }

  get #correcting() {
    return address().screen === "edit";
  }

  get #game() {
    return this.session.game;
  }

  get #help() {
    return this.#game.puzzle && !this.#game.from_photo ? puzzleHelp : photoHelp;
  }

  get #state() {
    const { game, advice, searching, waiting } = this.session;
    const level = this.#helpForNow ?? this.#help.get();
    return { game, advice, searching, waiting, level, mode: this.mode, selected: this.#selected };
  }

  #draw() {
    if (!this.session) return;
    const pieces = [...this.#game.pieces].sort().join();
    if (pieces !== this.#drawnPieces) this.#selected = this.#helpForNow = null;
    this.#drawnPieces = pieces;

    const state = this.#state;
    const { game, mode, advice, waiting } = state;
    const [scene, verdict] = [sceneOf(state), waiting ? WAITING : verdictOf(state)];
    const focused = document.activeElement;
    this.diagram.show(scene);
    this.#photo.show(game.scan, scene, this.#correcting ? address().photo : null);
    if (verdict) showVerdict(verdict);
    byId("verdict").setAttribute("aria-busy", !verdict);
    byId("stop-waiting").hidden = !waiting;
    showHistory(game, advice?.way_back, {
      onPlace: (place) => this.#stepper.goTo(place),
      onNode: (node) => this.session.change({ node }),
    });
    showControls(state, this.#nextAction());
    checkRadio(byId("help"), this.#help.get());
    if (focused.closest("[hidden]")) byId("verdict-title").focus({ preventScroll: true });

    if (mode !== "solution") this.#stepper.pause();
    if (mode === "play" || (mode === "solution" && game.finish.solved)) this.session.wantAdvice();
  }

  /** The big button: whatever the player most likely wants now. */
  #nextAction() {
    const { game, advice, searching, waiting, level } = this.#state;
    const action = (label, run) => ({ label, run });
    if (waiting) return null;
    if (searching) return action("Stop searching", () => this.session.stopSearching());
    if (advice?.failure) return action("Try again", () => this.session.refresh());
    if (advice?.way_back) {
      const label = advice.mistake ? "Take it back" : "Go back there";
      return action(label, () => this.#stepper.goTo(advice.way_back.place));
    }
    if (game.finish.state !== "unfinished") {
      const [label, page] = game.puzzle ? ["More puzzles", "/puzzles"] : ["New game", "/"];
      return action(label, () => location.assign(page));
    }
    if (!advice?.jump) return null;
    if (level in MORE_HELP) {
      return action(MORE_HELP[level][0], () => {
        this.#helpForNow = MORE_HELP[level][1];
        this.#draw();
      });
    }
    return action(`Jump ${advice.jump}`, () => {
      const { revision } = game;
      return this.#inTurn(() => revision === this.#game.revision && this.#jump(advice.jump));
    });
  }

  /** Quick taps each see the game as the one before left it. */
  #inTurn(task) {
    const { session } = this;
    return session.enqueue(() => session === this.session && task());
  }

  #tap(cell) {
    this.#stepper.pause();
    this.#inTurn(() => {
      // The card stays up until "Done", so that a tap too many can be taken back.
      if (this.mode === "correct" && !this.#correcting) go({ screen: "edit" }, { replace: true });
      const corrects = this.#correcting || this.mode === "differs";
      return corrects ? this.#toggle(cell) : this.#pickOrLand(cell);
    });
  }

  async #toggle(cell) {
    const occupied = !piecesShown(this.#game).includes(cell);
    await this.session.send({ cells: { [cell]: occupied } });
    (this.#correcting ? announce : toast)(`${cell} is now ${occupied ? "a piece" : "empty"}.`);
  }

  #setAll(occupied) {
    const cells = this.#game.diagram.cells.map(({ name }) => [name, occupied]);
    this.session.change({ cells: Object.fromEntries(cells) });
  }

  async #pickOrLand(cell) {
    const { pieces, legal } = this.#game;
    if (pieces.includes(cell)) return this.#select(cell === this.#selected ? null : cell);
    const arriving = legal.filter(([, , to]) => to === cell);
    const from = this.#selected ?? (arriving.length === 1 ? arriving[0][0] : null);
    if (!from) return toast("Tap a piece, then the cell where it lands.");
    await this.#jump(`${from}-${cell}`);
  }

  #select(cell) {
    this.#selected = cell;
    this.#draw();
    const targets = this.#game.legal.filter(([from]) => from === cell).map(([, , to]) => to);
    if (cell) announce(`${cell} can jump to ${targets.join(" or ") || "no cell"}.`);
  }

  async #jump(jump) {
    const { session } = this;
    await session.send({ moves: jump });
    const { line, at } = session.game;
    this.diagram.animate([line[at - 1]]);
    announce(`Played ${jump}.`);
  }

  #showSolution(shortest) {
    this.#stepper.pause();
    this.session.showSolution(shortest);
    scrollTo(0, 0);
  }

  #setCorrecting(correcting) {
    go({ screen: correcting ? "edit" : null }, { replace: true });
    this.#draw();
    scrollTo(0, 0);
  }

  #confirm() {
    return this.#inTurn(async () => {
      const { scan, implausible } = this.#game;
      if (scan?.current || implausible) await this.session.send({ confirm: true });
      this.#setCorrecting(false);
    });
  }
}
