// The button that switches between light and dark.

import { one } from "./dom.js";
import { recall, remember } from "./storage.js";

const MODE_KEY = "rulec-mode";

/** A choice lasts until the reader toggles back to what the system has. */
export function startDarkMode() {
  const { dataset } = document.documentElement;
  const toggle = one(".mode");
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (dataset.mode ? dataset.mode === "dark" : system.matches);

  /** @param {string} mode "light", "dark", or "" to follow the system. */
  function setMode(mode) {
    dataset.mode = mode;
    toggle.setAttribute("aria-pressed", String(isDark()));
  }

  setMode(recall(MODE_KEY) ?? "");
  system.addEventListener("change", () => setMode(dataset.mode ?? ""));
  toggle.hidden = false;
  toggle.addEventListener("click", () => {
    const other = isDark() ? "light" : "dark";
    const mode = isDark() === system.matches ? other : "";
    setMode(mode);
    remember(MODE_KEY, mode);
  });
}
