// Speaking to a player whose eyes are on the board.

let lastSaid;

const canSpeak = () => "speechSynthesis" in window;

/** Say this, unless it was the last thing said. Newer news cuts older off. */
export function speak(text) {
  if (!canSpeak() || !text || text === lastSaid) return;
  lastSaid = text;
  const utterance = new SpeechSynthesisUtterance(text.replaceAll(/(\d)-(?=\d)/g, "$1 to "));
  utterance.lang = "en";
  speechSynthesis.cancel();
  speechSynthesis.speak(utterance);
}

export function hush() {
  lastSaid = undefined;
  if (canSpeak()) speechSynthesis.cancel();
}
