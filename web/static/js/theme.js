import { prefer, preferences } from "./preferences.js";

const darkPhone = matchMedia("(prefers-color-scheme: dark)");

export function chooseTheme(theme) {
  prefer("theme", theme);
  apply();
}

function apply() {
  const automatic = darkPhone.matches ? "dark" : "light";
  document.documentElement.dataset.theme = preferences.theme === "auto" ? automatic : preferences.theme;
}

darkPhone.addEventListener("change", apply);
apply();
