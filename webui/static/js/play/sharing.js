// Copying a game for somebody else.

import { byId, copyText } from "../dom.js";
import { msg } from "../words.js";

/** `gameNow()` gives the game on show. */
export function offerCopies(gameNow) {
  const { origin } = byId("copy-link").dataset; // the one that other devices can reach, if any
  const linkCopied = origin
    ? msg(
        "Link copied. It opens on your Wi-Fi. A friend elsewhere can paste it into their own Pegsight.",
      )
    : msg(
        "Link copied. It opens only on this computer. A friend can paste it into their own Pegsight.",
      );
  const copies = {
    "copy-moves": ({ moves }) => [moves.map(({ move }) => move).join(", "), msg("Moves copied.")],
    "copy-game": ({ text }) => [text, msg("Game copied.")],
    "copy-link": ({ game_link: link }) => [(origin ?? location.origin) + link, linkCopied],
  };
  for (const [id, copy] of Object.entries(copies)) {
    byId(id).addEventListener("click", () => copyText(...copy(gameNow())));
  }
}
