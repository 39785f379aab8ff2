// The screen is in the address, so that Back works, and so does the reload that a phone may make
// when its camera app closes: /, or /games/ID, with ?screen=edit, rescue or grid.

/** The `game`, the `screen`, and the details that `go` left with them. */
export function address() {
  const game = location.pathname.match(/^\/games\/(\w+)$/)?.[1];
  return { ...history.state, game, screen: new URLSearchParams(location.search).get("screen") };
}

/** Change the address. The game stays unless another is named. */
export function go({ game = address().game, screen, ...details }, { replace = false } = {}) {
  const url = `${game ? `/games/${game}` : "/"}${screen ? `?screen=${screen}` : ""}`;
  history[replace ? "replaceState" : "pushState"](details, "", url);
}
