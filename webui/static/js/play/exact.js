// The offer to build the table that makes a French game's verdicts exact.

import { api, pause } from "../api.js";
import { byId, toast } from "../dom.js";
import { LANGUAGE, msg } from "../words.js";

const POLL_MS = 700;

const gigabytes = (bytes) => (bytes / 1e9).toLocaleString(LANGUAGE, { maximumFractionDigits: 1 });

export class ExactOffer {
  #screen;
  #building = false;

  /** `screen` has the `session`. */
  constructor(screen) {
    this.#screen = screen;
    byId("make-exact").addEventListener("click", () => this.#build());
  }

  /** Someone who plays unaided has no use for it. */
  show({ game: { table }, level }) {
    byId("exact").hidden = !table || (level === "none" && !table.building);
    if (!table) return;
    const [disk, memory] = [table.disk_bytes, table.memory_bytes].map(gigabytes);
    byId("exact-cost").textContent = msg(
      "It takes {disk} GB of disk, and {memory} GB of memory for a few minutes.",
      { disk, memory },
    );
    if (table.building) this.#build();
  }

  async #build() {
    if (this.#building) return;
    const { path } = this.#screen.session;
    this.#setBuilding(true);
    try {
      for (;;) {
        const { working } = await api(`${path}/table`, {});
        if (!working) break;
        byId("exact-progress").value = working.stage === "table" ? working.fraction : 0;
        await pause(POLL_MS);
      }
      toast(msg("Done. Pegsight is now sure of every verdict in this game."));
    } catch ({ message }) {
      toast(message);
    }
    await this.#screen.session?.refresh({ always: true });
    this.#setBuilding(false);
  }

  #setBuilding(building) {
    this.#building = building;
    byId("make-exact").hidden = building;
    byId("exact-progress").hidden = !building;
  }
}
