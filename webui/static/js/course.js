// The course on the Puzzles page: one button for the next lesson, and all of them on request.

import { api } from "./api.js";
import { byId, html, icon, toast } from "./dom.js";

export const linkTo = (name) => `/?${new URLSearchParams({ position: name })}`;

export async function showCourse() {
  try {
    const { lessons } = await api("/api/course");
    const next = lessons.find(({ done }) => !done);
    const finished = lessons.filter(({ done }) => done).length;
    byId("course-progress").textContent = `${finished} of ${lessons.length} done`;
    byId("next-lesson").hidden = !next;
    if (next) {
      byId("next-lesson").href = linkTo(next.name);
      byId("next-lesson").textContent = `Lesson ${next.number}: ${next.title}`;
    }
    byId("lessons").replaceChildren(...lessons.map(item));
  } catch (error) {
    toast(error.message);
  }
}

function item({ name, number, title, done }) {
  const tick = done && [icon("check"), html("span", { class: "visually-hidden" }, "done")];
  return html("a", { class: "button", href: linkTo(name) }, `${number}. ${title}`, tick);
}
