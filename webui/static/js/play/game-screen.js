// The screen of one game: what a tap or a button does, and drawing the result.

import { api } from "../api.js";
import { BoardDiagram } from "../board.js";
import { announce, byId, checkRadio, copyText, preference, toast } from "../dom.js";
import { showControls, showMoves, showVerdict } from "./panels.js";
import { PhotoView } from "./photo-view.js";
import { modeOf, piecesShown, sceneOf } from "./scene.js";
import { Session } from "./session.js";
import { Stepper } from "./stepper.js";
import { verdictOf } from "./verdict.js";

const MORE_HELP = { verdict: ["Which piece?", "piece"], piece: ["Which jump?", "jump"] };
const THINKING = { tone: "", symbol: "spinner", title: "Thinking…", lines: [] };

// A photo asks for a hint. A puzzle on the screen would be spoilt by one.
const photoHelp = preference("help", "jump");
const puzzleHelp = preference("puzzle-help", "verdict");

export class GameScreen {
  session = null;
  diagram = new BoardDiagram(byId("diagram"), { onTap: (cell) => this.#tap(cell) });
  #photo = new PhotoView(byId("photo"), (cell) => this.#tap(cell, { onPhoto: true }));
  #stepper = new Stepper(this);
  #onOtherGame;
  #correcting = false;
  #selected = null;
  #helpForNow = null;
  #drawnPieces;

  /** `onOtherGame(game)` is told when the screen moves on to a copy. */
  constructor({ onOtherGame, onMoveGrid }) {
    this.#onOtherGame = onOtherGame;
    const moveList = () => this.#game.moves.map(({ move }) => move).join(", ");
    const actions = {
      next: () => this.#nextAction()?.run(),
      correct: () => this.#setCorrecting(true),
      confirm: () => this.#confirm(),
      clear: () => this.#setAll(false),
      fill: () => this.#setAll(true),
      turn: () => this.session.change({ turn: 1 }),
      adopt: () => this.#inTurn(() => this.#switchToCopy()),
      "put-right": () => this.session.change({ at: this.#game.at }),
      "move-grid": () => onMoveGrid(this.#game),
      "any-solution": () => this.#showSolution(false),
      "shortest-solution": () => this.#showSolution(true),
      "close-solution": () => this.session.change({}, { method: "DELETE", route: "/solution" }),
      "copy-moves": () => copyText(moveList(), "Moves copied."),
      "copy-link": () => copyText(location.origin + this.#game.link, "Link copied."),
    };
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

  open(game, { correcting = false } = {}) {
    this.close();
    this.session = new Session(game, () => this.#draw());
    this.#correcting = correcting;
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

  get #game() {
    return this.session.game;
  }

  get #help() {
    return this.#game.puzzle && !this.#game.from_photo ? puzzleHelp : photoHelp;
  }

  get #state() {
    const { game, advice, searching } = this.session;
    const level = this.#helpForNow ?? this.#help.get();
    return { game, advice, searching, level, mode: this.mode, selected: this.#selected };
  }

  #draw() {
    if (!this.session) return;
    const pieces = [...this.#game.pieces].sort().join();
    if (pieces !== this.#drawnPieces) this.#selected = this.#helpForNow = null;
    this.#drawnPieces = pieces;

    const state = this.#state;
    const { game, mode, advice } = state;
    const [scene, verdict] = [sceneOf(state), verdictOf(state)];
    const focused = document.activeElement;
    this.diagram.show(scene);
    this.#photo.show(game.scan, scene);
    if (verdict) showVerdict(verdict);
    byId("verdict").setAttribute("aria-busy", !verdict);
    showMoves(game, advice?.mistake, (at) => this.#stepper.goTo(at));
    showControls(state, this.#nextAction());
    checkRadio(byId("help"), this.#help.get());
    if (focused.closest("[hidden]")) byId("verdict-title").focus({ preventScroll: true });

    if (mode !== "solution") this.#stepper.pause();
    if (mode === "play" || (mode === "solution" && game.finish?.solved)) this.session.wantAdvice();
  }

  /** The big button: whatever the player most likely wants now. */
  #nextAction() {
    const { game, advice, searching, level } = this.#state;
    const action = (label, run) => ({ label, run });
    if (searching) return action("Stop searching", () => this.session.stopSearching());
    if (advice?.failure) return action("Try again", () => this.session.refresh());
    if (advice?.mistake)
      return action("Take it back", () => this.#stepper.goTo(advice.mistake.index));
    if (game.finish && game.finish.state !== "unfinished") {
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
      this.#inTurn(() => revision === this.#game.revision && this.#jump(advice.jump));
    });
  }

  /** Quick taps each see the game as the one before left it. */
  #inTurn(task) {
    const { session } = this;
    session.enqueue(() => session === this.session && task());
  }

  #tap(cell, { onPhoto = false } = {}) {
    this.#stepper.pause();
    this.#inTurn(() => {
      // The card stays up until "Done", so that a tap too many can be taken back.
      if (this.mode === "correct") this.#correcting = true;
      const corrects =
        this.#correcting || this.mode === "differs" || (onPhoto && this.#game.scan.current);
      return corrects ? this.#toggle(cell) : this.#pickOrLand(cell);
    });
  }

  async #toggle(cell) {
    const occupied = !piecesShown(this.#game).includes(cell);
    await this.#setCells({ [cell]: occupied });
    (this.#correcting ? announce : toast)(`${cell} is now ${occupied ? "a piece" : "empty"}.`);
  }

  #setAll(occupied) {
    const cells = this.#game.diagram.cells.map(({ name }) => [name, occupied]);
    this.#inTurn(() => this.#setCells(Object.fromEntries(cells)));
  }

  async #setCells(cells) {
    const { line, scan } = this.#game;
    if (line.length && !scan?.current) await this.#switchToCopy();
    await this.session.send({ cells });
  }

  /** For changes that no jump explains. The game as it was stays under "Carry on". */
  async #switchToCopy() {
    const copy = await api("/api/games", { copy: this.#game.id });
    this.#onOtherGame(copy);
    this.session.accept(copy);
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
    this.#correcting = correcting;
    this.#draw();
    scrollTo(0, 0);
  }

  #confirm() {
    this.#inTurn(async () => {
      if (this.#game.scan?.unsure.length) await this.session.send({ confirm: true });
      this.#setCorrecting(false);
    });
  }
}
