// The Print page: a picture of each board, and one choice of paper for both of its forms.

import { api } from "./api.js";
import { thumbnail } from "./board.js";
import { byId, toast } from "./dom.js";

const sharePaper = () => {
  byId("paper").value = document.forms[0].elements.paper.value;
};
addEventListener("submit", sharePaper);

try {
  for (const { name, diagram } of (await api("/api/boards")).boards) {
    const place = document.querySelector(`[data-board="${name}"] .thumbnail`);
    place?.replaceWith(thumbnail({ board: diagram, pieces: [] }));
  }
} catch ({ message }) {
  toast(message);
}
