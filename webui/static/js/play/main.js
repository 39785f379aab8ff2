// The solitaire page: which screen shows, and where photos go. A game's address is /games/ID,
// so it survives the reload that a phone may make when its camera app closes.

import { api } from "../api.js";
import { byId, toast } from "../dom.js";
import { photoForm, pickPhotos } from "../photo-picker.js";
import { GameScreen } from "./game-screen.js";
import { HomeScreen } from "./home-screen.js";
import { RescueScreen } from "./rescue-screen.js";

let knownBoards;
let checkingSetUp = false;

async function boards() {
  knownBoards ??= (await api("/api/boards")).boards;
  return knownBoards;
}

const home = new HomeScreen(boards, {
  onPosition: async (fields, options) => openGame(await api("/api/games", fields), options),
});
const game = new GameScreen({
  onOtherGame: ({ id }) => history.pushState(null, "", `/games/${id}`),
  onMoveGrid(current) {
    showScreen("rescue");
    rescue.adjust(current);
  },
});
const rescue = new RescueScreen(boards, {
  onGrid: (grid, onRefusal) => readPhoto({ ...grid, set_up: checkingSetUp }, onRefusal),
  onLeave: followAddress,
});

const gameInAddress = () => location.pathname.match(/^\/games\/(\w+)$/)?.[1];

function showScreen(name) {
  const first = !document.querySelector(":is(#home, #game, #rescue):not([hidden])");
  if (name !== "game") game.close();
  for (const id of ["home", "game", "rescue"]) byId(id).hidden = id !== name;
  if (!first) byId(name).querySelector("h1").focus({ preventScroll: true });
  scrollTo(0, 0);
}

function openGame(opened, options) {
  if (opened.id !== gameInAddress()) history.pushState(null, "", `/games/${opened.id}`);
  document.title = `${opened.title} · Pegsight`;
  showScreen("game");
  game.open(opened, options);
}

function explain(failure) {
  showScreen("rescue");
  rescue.explain(failure);
}

/** A photo carries on the game in the address, or else starts one. `body` may be a promise. */
async function readPhoto(body, onFailure = explain) {
  const id = gameInAddress();
  byId("reading").hidden = false;
  try {
    await game.session?.enqueue(() => {}); // moves still on their way come first
    const result = await api(id ? `/api/games/${id}/photo` : "/api/games", await body);
    if (id && result.id !== id) toast("That is another board, so this is a new game.");
    openGame(result);
  } catch (error) {
    onFailure(error);
  }
  byId("reading").hidden = true;
}

async function followAddress() {
  const link = Object.fromEntries(new URLSearchParams(location.search));
  try {
    if (gameInAddress()) return openGame(await api(`/api/games/${gameInAddress()}`));
    if (link.position) {
      const linked = await api("/api/games", link);
      history.replaceState(null, "", `/games/${linked.id}`);
      return openGame(linked);
    }
  } catch (error) {
    toast(error.message);
    if (error.code !== "offline") history.replaceState(null, "", "/");
  }
  document.title = "Play · Pegsight";
  showScreen("home");
  home.show();
}

pickPhotos((file, button) => {
  if (byId("rescue").hidden) checkingSetUp = Boolean(button?.closest("[data-set-up]"));
  readPhoto(photoForm(file, { set_up: checkingSetUp }));
});
for (const button of document.querySelectorAll("[data-sample]")) {
  button.addEventListener("click", () => readPhoto({ sample: button.dataset.sample }));
}
addEventListener("popstate", followAddress);
followAddress();
