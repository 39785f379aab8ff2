// Speaking to a player whose eyes are on the board.

let lastTopic;

const canSpeak = () => "speechSynthesis" in window;

/** Say this, unless its `topic` is still the one last spoken of. Newer news cuts older off. */
export function speak(text, topic = text) {
  if (!canSpeak() || topic === lastTopic) return;
  lastTopic = topic;
  if (!text) return;
  const utterance = new SpeechSynthesisUtterance(text.replaceAll(/(\d)-(?=\d)/g, "$1 to "));
  utterance.lang = "en";
  speechSynthesis.cancel();
  speechSynthesis.speak(utterance);
}

export function hush() {
  lastTopic = undefined;
  if (canSpeak()) speechSynthesis.cancel();
}
