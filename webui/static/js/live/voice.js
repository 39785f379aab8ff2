// Speaking to a player whose eyes are on the board.

const CANCELLING_MS = 120; // speech that follows cancel() at once can be dropped with it
const HEARING_OUT_MS = 3000;

let lastTopic;
let waiting;
let heardOutBy = 0;
let cancelled = -Infinity;

const canSpeak = () => "speechSynthesis" in window;

/** Say this, unless its `topic` is still the one last spoken of. Newer news cuts older off. */
export function speak(text, topic = text) {
  if (!canSpeak() || topic === lastTopic) return;
  lastTopic = topic;
  if (!text) return;
  const utterance = new SpeechSynthesisUtterance(text.replaceAll(/(\d)-(?=\d)/g, "$1 to "));
  utterance.lang = "en";
  if (performance.now() > heardOutBy) cutOff();
  const wait = cancelled + CANCELLING_MS - performance.now();
  // At once where possible: an iPhone's first speech must come straight from a tap.
  if (wait > 0) waiting = setTimeout(() => speechSynthesis.speak(utterance), wait);
  else speechSynthesis.speak(utterance);
}

/** Say this to its end: what comes next waits its turn. */
export function speakFirst(text) {
  speak(text);
  heardOutBy = performance.now() + HEARING_OUT_MS;
}

function cutOff() {
  clearTimeout(waiting);
  if (!speechSynthesis.speaking && !speechSynthesis.pending) return;
  speechSynthesis.cancel();
  cancelled = performance.now();
}

export function hush() {
  lastTopic = undefined;
  if (canSpeak()) cutOff();
}
