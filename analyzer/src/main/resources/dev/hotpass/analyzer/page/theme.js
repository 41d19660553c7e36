// Light or dark: as the system prefers, until the button is pressed. A link does not carry it to the next reader.

import { byId } from "./dom.js";

const THEME_KEY = "hotpass-theme";

/** A browser may deny storage to a local file, and the choice then lasts only until the page is loaded again. */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

export function followTheme(redraw) {
  const preference = matchMedia("(prefers-color-scheme: dark)");
  const setTheme = (theme) => {
    const isDark = theme ? theme === "dark" : preference.matches;
    document.documentElement.dataset.theme = isDark ? "dark" : "light";
    byId("theme").textContent = isDark ? "Light" : "Dark";
    redraw();
  };
  const followChoice = () => setTheme(withStorage((storage) => storage.getItem(THEME_KEY)));
  preference.addEventListener("change", followChoice);
  byId("theme").addEventListener("click", () => {
    const theme = document.documentElement.dataset.theme === "dark" ? "light" : "dark";
    withStorage((storage) => storage.setItem(THEME_KEY, theme));
    setTheme(theme);
  });
  followChoice();
}
