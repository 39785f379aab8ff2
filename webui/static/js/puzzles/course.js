// The course: one button for the next lesson, and all of them on request.

import { api } from "../api.js";
import { byId, html, icon } from "../dom.js";
import { msg } from "../words.js";
import { linkTo } from "./tile.js";

export async function showCourse() {
  const { lessons } = await api("/api/course");
  const next = lessons.find(({ done }) => !done);
  const counts = { done: lessons.filter(({ done }) => done).length, all: lessons.length };
  byId("course-progress").textContent = msg("{done} of {all} done", counts);
  byId("next-lesson").hidden = !next;
  if (next) {
    byId("next-lesson").href = linkTo(next.name);
    byId("next-lesson").textContent = msg("Lesson {number}: {title}", next);
  }
  byId("lessons").replaceChildren(...lessons.map(item));
}

function item({ name, number, title, done }) {
  const tick = done && [icon("check"), html("span", { class: "visually-hidden" }, msg("Solved"))];
  return html("a", { class: "button", href: linkTo(name) }, `${number}. ${title}`, tick);
}
