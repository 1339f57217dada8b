// The keys and the colours of the window as a whole.

const THEME_COOKIE = "rulec-studio-theme";
const YEAR = 365 * 24 * 60 * 60;
// These have an undo of their own, or stand in front of what an undo would change.
const OWN_UNDO = "input:not([type=checkbox], [type=radio], [readonly]), textarea, .cm-editor, .q-dialog";

/**
 * Sends an event to the handler that `ui.on` set.
 * @param {string} name
 * @param {unknown} value
 */
function send(name, value) {
  Reflect.get(window, "emitEvent")(name, value);
}

window.addEventListener("keydown", (event) => {
  if (event.defaultPrevented || event.altKey || !(event.ctrlKey || event.metaKey)) return;
  if (event.target instanceof Element && event.target.closest(OWN_UNDO)) return;
  // On a keyboard with another alphabet, the shortcut is known by the key's place.
  const letter = /^[a-z]$/i.test(event.key) ? event.key.toLowerCase() : event.code.replace("Key", "").toLowerCase();
  if (letter === "z" || (letter === "y" && event.ctrlKey)) {
    event.preventDefault();
    send("undo-key", letter === "y" || event.shiftKey);
  }
});

// Switching back to the system's own colours forgets the choice, so that the studio follows the system again.
window.addEventListener("click", (event) => {
  if (!(event.target instanceof Element && event.target.closest(".theme-switch"))) return;
  const wantsDark = !document.body.classList.contains("body--dark");
  const chosen = wantsDark ? "dark" : "light";
  const theme = wantsDark === matchMedia("(prefers-color-scheme: dark)").matches ? "system" : chosen;
  document.cookie = `${THEME_COOKIE}=${theme}; max-age=${YEAR}; path=/; samesite=strict`;
  send("theme-chosen", theme);
});
