// The heading that lies over a game.

export const [progress] = document.getElementsByTagName("progress");
const [[message], [score]] = [document.getElementsByTagName("p"), document.getElementsByTagName("output")];

/**
 * Only a change is written, so that a screen reader says it once.
 * @param {HTMLElement} element
 * @param {string} text
 */
function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @param {string} text
 * @param {boolean} [isWon]
 */
export function say(text, isWon = false) {
  write(message, text);
  document.body.classList.toggle("won", isWon);
}

/** @param {string} text */
export const showScore = (text) => write(score, text);
