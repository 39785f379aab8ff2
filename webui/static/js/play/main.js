// The solitaire page: which screen shows, and where photos go.

import "../players.js";
import { api } from "../api.js";
import { findBoard } from "../camera/viewfinder.js";
import { byId, toast } from "../dom.js";
import { photoForm, pickPhotos } from "../photo-picker.js";
import { msg } from "../words.js";
import { address, go } from "./address.js";
import { GameScreen } from "./game-screen.js";
import { HomeScreen } from "./home-screen.js";
import { RescueScreen } from "./rescue-screen.js";

let knownBoards;
let reading;

async function boards() {
  knownBoards ??= (await api("/api/boards")).boards;
  return knownBoards;
}

const home = new HomeScreen(boards, {
  async onPosition(fields, { correcting = false } = {}) {
    const { photo } = address(); // one that was not read is there to copy from
    openGame(await api("/api/games", fields), correcting ? { screen: "edit", photo } : {});
  },
});
const game = new GameScreen({
  onOtherGame: openGame,
  onMoveGrid: ({ board, scan: { photo, corners, set_up: setUp } }) =>
    visit({ screen: "grid", board, photo, corners, setUp }),
});
const rescue = new RescueScreen(boards, {
  onPlace: () => visit({ ...address(), screen: "grid" }),
  onGrid: (grid, onRefusal) => readPhoto(grid, address().setUp, onRefusal),
});

function showScreen(name) {
  const first = !document.querySelector(":is(#home, #game, #rescue):not([hidden])");
  if (name !== "game") game.close();
  for (const id of ["home", "game", "rescue"]) byId(id).hidden = id !== name;
  if (!first) byId(name).querySelector("h1").focus({ preventScroll: true });
  scrollTo(0, 0);
}

function visit(where, options) {
  go(where, options);
  followAddress();
}

/** A screen that has done its job gives its place in the browser's history to the game. */
function openGame(opened, where = {}) {
  const { game: id, screen } = address();
  go({ game: opened.id, ...where }, { replace: id === opened.id || screen === "grid" });
  showGame(opened);
}

function showGame(opened) {
  document.title = `${opened.title} · Pegsight`;
  showScreen("game");
  game.open(opened);
}

function explain({ message, answer }, setUp) {
  const shown = game.session?.game;
  const board = shown?.readable ? shown.board : address().board;
  const replace = address().screen === "rescue";
  visit({ screen: "rescue", message, photo: answer?.photo, board, setUp }, { replace });
}

/** A photo carries on the game in the address, or else starts one. It is a file, or fields. */
async function readPhoto(photo, setUp = false, onFailure = explain) {
  reading?.abort();
  reading = new AbortController();
  const { signal } = reading;
  const id = address().game;
  byId("reading").hidden = false;
  try {
    await game.session?.enqueue(() => {}); // moves still on their way come first
    const fields = { set_up: setUp };
    const body = photo instanceof Blob ? await photoForm(photo, fields) : { ...photo, ...fields };
    const result = await api(id ? `/api/games/${id}/photo` : "/api/games", body, { signal });
    if (id && result.id !== id) toast(msg("This photo begins a new game."));
    openGame(result);
  } catch (error) {
    if (signal.aborted) return;
    onFailure(error, setUp);
  }
  byId("reading").hidden = true;
}

function stopReading() {
  reading?.abort();
  byId("reading").hidden = true;
}

async function followAddress() {
  const where = address();
  if (where.screen === "rescue" && where.message) {
    showScreen("rescue");
    return rescue.explain(where);
  }
  if (where.screen === "grid" && where.photo) {
    showScreen("rescue");
    return rescue.placeGrid(where);
  }
  const { href } = location;
  const link = Object.fromEntries(new URLSearchParams(location.search));
  try {
    if (where.game) {
      const opened = await api(`/api/games/${where.game}`);
      return href === location.href && showGame(opened);
    }
    if (link.position || link.game) {
      const linked = await api("/api/games", { ...link, resume: true });
      go({ game: linked.id }, { replace: true });
      return showGame(linked);
    }
  } catch (error) {
    toast(error.message);
    if (error.code !== "offline") go({ game: null }, { replace: true });
  }
  document.title = `${msg("Peg solitaire")} · Pegsight`;
  showScreen("home");
  home.show();
}

pickPhotos(
  (file, button) => readPhoto(file, Boolean(address().setUp || button?.closest("[data-set-up]"))),
  findBoard,
);
for (const button of document.querySelectorAll("[data-sample]")) {
  button.addEventListener("click", () => readPhoto({ sample: button.dataset.sample }));
}
byId("cancel-reading").addEventListener("click", () => {
  stopReading();
  game.session?.refresh(); // the photo may have arrived all the same
});
addEventListener("popstate", () => {
  stopReading();
  followAddress();
});
followAddress();
