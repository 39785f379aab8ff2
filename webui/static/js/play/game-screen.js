// The screen of one game: what a tap or a button does, and drawing the result.

import { api } from "../api.js";
import { BoardDiagram } from "../board.js";
import { announce, byId, toast } from "../dom.js";
import { listed, msg } from "../words.js";
import { address, go } from "./address.js";
import { celebrate } from "./celebration.js";
import { showControls } from "./controls.js";
import { isOwnWin } from "./ending.js";
import { ExactOffer } from "./exact.js";
import { cellNews, offerMore, showHeading, showMore, showVerdict } from "./frame.js";
import { watchStrokes } from "./gestures.js";
import { GoalChooser } from "./goals.js";
import { Help } from "./help.js";
import { showHistory } from "./history.js";
import { nextAction } from "./next-action.js";
import { oneTapAtATime } from "./one-tap.js";
import { PhotoView } from "./photo-view.js";
import { modeOf, piecesShown, sceneOf } from "./scene.js";
import { Session } from "./session.js";
import { offerCopies } from "./sharing.js";
import { Stepper } from "./stepper.js";
import { verdictOf } from "./verdict.js";

const THINKING = { tone: "", symbol: "spinner", title: msg("Thinking…"), lines: [] };
const WAITING = { ...THINKING, title: msg("Waiting for Pegsight…") };

export class GameScreen {
  session = null;
  diagram = new BoardDiagram(byId("diagram"), { onTap: (cell) => this.#tap(cell) });
  #photo = new PhotoView(byId("photo"), (cell) => this.#tap(cell));
  #stepper = new Stepper(this);
  #help = new Help(() => this.#draw());
  #goals = new GoalChooser((goal) => this.session.change({ goal }));
  #exact = new ExactOffer(this);
  #onOtherGame;
  #pasting;
  #selected = null;
  #drawnPieces;

  /** `onOtherGame(game)` opens a game that was started from this one. */
  constructor({ onOtherGame, onMoveGrid }) {
    this.#onOtherGame = onOtherGame;
    const startAnew = () => this.#begin({ copy: this.#game.id });
    const decisions = {
      next: () => this.#doNext(),
      confirm: () => this.#confirm(),
      adopt: startAnew,
      "start-again": () => this.#startAgain(),
      "try-alone": () => this.#answerOffer(false),
      "give-hints": () => this.#answerOffer(true),
      "play-on": () => this.session.change({ play_on: true }),
      "put-right": () => this.session.change({ put_right: true }),
      "close-solution": () => this.session.change({}, { method: "DELETE", route: "/solution" }),
    };
    const actions = {
      correct: () => this.#setCorrecting(true),
      "paste-moves": () => this.#paste(),
      why: () => this.#askWhy(),
      clear: () => this.#setAll(false),
      fill: () => this.#setAll(true),
      turn: () => this.session.change({ turn: 1 }),
      "new-game": startAnew,
      "move-grid": () => onMoveGrid(this.#game),
      "stop-waiting": () => this.session.stopWaiting(),
      "any-solution": () => this.#showSolution(false),
      "shortest-solution": () => this.#showSolution(true),
    };
    for (const [id, action] of Object.entries(decisions)) oneTapAtATime(byId(id), action);
    for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
    offerMore();
    offerCopies(() => this.#game);
    watchStrokes(byId("boards"), {
      canDrag: (cell) => this.#canDrag(cell),
      onLift: (cell) => this.#select(cell),
      onDrop: (from, to) => this.#drop(from, to),
      onSwipe: (direction) => this.mode === "solution" && this.#stepper.step(direction),
    });
    const catchUp = () => document.hidden || this.session?.refresh();
    document.addEventListener("visibilitychange", catchUp);
    addEventListener("focus", catchUp);
  }

  open(game) {
    this.close();
    this.session = new Session(game, () => this.#draw());
    this.#drawnPieces = null;
    if (game.assumed) toast(game.assumed);
    showMore(false);
    showVerdict(THINKING);
    this.#draw();
  }

  close() {
    this.#stepper.pause();
    this.session?.close();
    this.session = null;
  }

  get mode() {
    const mode = modeOf(this.#game, this.#correcting);
    return mode === "play" && this.#help.isOnOffer ? "offer" : mode;
  }

  get #correcting() {
    return address().screen === "edit";
  }

  get #game() {
    return this.session.game;
  }

  get #state() {
    const { game, advice, searching, waiting } = this.session;
    const help = { level: this.#help.level, playsAlone: this.#help.chosen === "none" };
    return { game, advice, searching, waiting, ...help, mode: this.mode, selected: this.#selected };
  }

  #draw() {
    if (!this.session) return;
    const pieces = [...this.#game.pieces].sort().join();
    if (pieces !== this.#drawnPieces) this.#selected = null;
    this.#drawnPieces = pieces;
    this.#help.follow(this.#game, this.session.advice);
    this.session.prefer(this.#help.query);

    const state = this.#state;
    const { game, mode, advice, waiting } = state;
    const [scene, verdict] = [sceneOf(state), waiting ? WAITING : verdictOf(state)];
    const focused = document.activeElement;
    this.diagram.show(scene);
    this.#photo.show(game.scan, scene, this.#correcting ? address().photo : null);
    showHeading(game);
    celebrate(isOwnWin(game) && mode === "play");
    if (verdict) showVerdict(verdict);
    byId("verdict").setAttribute("aria-busy", !verdict);
    byId("stop-waiting").hidden = !waiting;
    showHistory(game, advice?.way_back, {
      onPlace: (place) => this.#stepper.goTo(place),
      onNode: (node) => this.session.change({ node }),
    });
    showControls(state, nextAction(state));
    this.#goals.show(game);
    this.#exact.show(state);
    if (focused.closest("[hidden]")) byId("verdict-title").focus({ preventScroll: true });

    if (mode !== "solution") this.#stepper.pause();
    if (mode === "play" || (mode === "solution" && game.finish.solved)) this.session.wantAdvice();
  }

  #doNext() {
    const { revision } = this.#game;
    const deeds = {
      stopSearching: () => this.session.stopSearching(),
      refresh: () => this.session.refresh(),
      askFor: (level) => this.#askFor(level),
      showSolution: () => this.#showSolution(false),
      goTo: (place) => this.#stepper.goTo(place),
      visit: (page) => location.assign(page),
      startAgain: () => this.#startAgain(),
      jump: (jump) => this.#inTurn(() => revision === this.#game.revision && this.#jump(jump)),
    };
    const next = nextAction(this.#state);
    return next && deeds[next.deed](next.argument);
  }

  #begin(fields) {
    return this.#inTurn(async () => this.#onOtherGame(await api("/api/games", fields)));
  }

  /** A new game, so that the help had in this one does not cost the star. */
  #startAgain() {
    return this.#begin({ position: this.#game.puzzle });
  }

  #answerOffer(wantsHints) {
    this.#help.answerOffer(wantsHints);
    this.#draw();
  }

  async #paste() {
    this.#pasting ??= import("./pasting.js").then(({ Pasting }) => new Pasting(this));
    (await this.#pasting).open();
  }

  #askFor(level) {
    this.#help.ask(level);
    this.#draw();
  }

  /** In a review, the question is about the position that the losing jump left. */
  async #askWhy() {
    if (this.#help.level === "review")
      await this.#stepper.goTo(this.session.advice.way_back.place + 1);
    this.#askFor("why");
  }

  /** Quick taps each see the game as the one before left it. */
  #inTurn(task) {
    const { session } = this;
    return session.enqueue(() => session === this.session && task());
  }

  #tap(cell) {
    this.#stepper.pause();
    if (this.#help.level === "review" && this.session.advice?.mistake) {
      return this.#stepper.goTo(this.session.advice.way_back.place); // that is the board on show
    }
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
    (this.#correcting ? announce : toast)(cellNews(cell, occupied));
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
    if (!from) return toast(msg("Tap a piece, then the cell where it lands."));
    await this.#jump(`${from}-${cell}`);
  }

  /** While a solution is on show, a stroke across the board steps through it. */
  #canDrag(cell) {
    const isLive = ["play", "offer"].includes(this.mode) && this.#help.level !== "review";
    return isLive && this.#game.pieces.includes(cell);
  }

  /** A piece that is let go on another stays picked up. */
  #drop(from, to) {
    this.#inTurn(() => this.#game.pieces.includes(to) || this.#jump(`${from}-${to}`, false));
  }

  #select(cell) {
    this.#selected = cell;
    this.#draw();
    const targets = this.#game.legal.filter(([from]) => from === cell).map(([, , to]) => to);
    if (!cell) return;
    if (!targets.length) return announce(msg("The piece on {cell} cannot jump.", { cell }));
    announce(msg("{cell} can jump to {cells}.", { cell, cells: listed(targets, "or") }));
  }

  async #jump(jump, animated = true) {
    const { session } = this;
    await session.send({ moves: jump });
    const { line, at } = session.game;
    if (animated) this.diagram.animate([line[at - 1]]);
    announce(msg("Played {jump}.", { jump }));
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
