// Added to the site's page, for browsers that Playwright cannot drive. It tells the host how it went.

const tell = (line) => fetch(`licences.txt?${encodeURIComponent(line)}`, { cache: "no-store" });
const file = async (name) => new File([await (await fetch(name)).blob()], name);

async function shown(selector) {
  while (!document.querySelector(selector)) await new Promise((then) => setTimeout(then, 20));
}

async function call(method, url, body) {
  const response = await pegsightTransport(url, { method, body });
  if (!response.ok) throw new Error(`${url}: ${await response.text()}`);
  return url.includes(".pdf") ? response.text() : response.json();
}

async function step(name, work) {
  const began = performance.now();
  const outcome = await work().catch((error) => `FAILED ${error}`);
  const seconds = ((performance.now() - began) / 1000).toFixed(1);
  await tell(`${name}, ${seconds} s: ${outcome ?? "done"}`);
}

async function samples() {
  const expected = await (await fetch("rows.json")).json();
  let right = 0;
  for (const [name, rows] of Object.entries(expected)) {
    const form = new FormData();
    form.append("photo", await file(name));
    right += `${(await call("POST", "api/read", form)).rows}` === `${rows}`;
  }
  const total = Object.keys(expected).length;
  return `${right < total ? "FAILED, " : ""}${right} of ${total} exact`;
}

async function photoToArrow() {
  location.hash = "#/";
  await shown("main .tile");
  const drop = new Event("drop", { cancelable: true });
  document.dispatchEvent(
    Object.assign(drop, { dataTransfer: { files: [await file("turned.jpg")] } }),
  );
  await shown(".photo .arrow");
}

await step("The home screen, with Python", () => shown("main .thumbnail"));
await step("Games kept", async () => (await call("GET", "api/games")).games.length);
await step("The coach", async () => {
  return `${(await call("POST", "api/coach", '{"position": "classic"}')).stages.length} stages`;
});
await step("The samples", samples);
await step("A 12 MP photo to its arrow", photoToArrow);
await step("A hint in Animals", async () => {
  const { id } = await call("POST", "api/animals/games", "{}");
  await call("GET", `api/animals/games/${id}/hint`);
});
await step("A sheet", async () => (await call("GET", "print/board.pdf")).slice(0, 4));
await navigator.serviceWorker.ready;
if (sessionStorage.toured) await tell("End");
else {
  sessionStorage.toured = true;
  await tell("After a reload");
  location.replace("./");
}
