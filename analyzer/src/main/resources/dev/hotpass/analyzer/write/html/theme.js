// Light or dark: as the system prefers, until the button is pressed. A link does not carry it to the next reader.

import { byId } from "./dom.js";

export function followTheme(redraw) {
  const preference = matchMedia("(prefers-color-scheme: dark)");
  const setDark = (isDark) => {
    document.documentElement.dataset.theme = isDark ? "dark" : "light";
    byId("theme").textContent = isDark ? "Light" : "Dark";
    redraw();
  };
  preference.addEventListener("change", () => setDark(preference.matches));
  byId("theme").addEventListener("click", () => setDark(document.documentElement.dataset.theme !== "dark"));
  setDark(preference.matches);
}
