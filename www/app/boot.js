// Starts the page, and turns any failure to do so into a message. It imports the rest itself, so that
// a missing file is caught too.

/** @param {unknown} error */
function showFailure(error) {
  const [notice, reason] = [document.getElementById("failure"), document.getElementById("failure-reason")];
  if (reason) reason.textContent = error instanceof Error ? error.message : String(error);
  if (notice) notice.hidden = false;
}

import("./main.js").then(({ start }) => start(showFailure)).catch(showFailure);
