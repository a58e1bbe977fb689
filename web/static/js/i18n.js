// The gettext catalog of the chosen language, or else of the browser's.

import { prefer, preferences } from "./preferences.js";

export const LANGUAGES = { en: "English", fr: "Français", nl: "Nederlands" };

const catalog = await (await fetch(`/api/texts?lang=${preferences.language ?? ""}`)).json();
const plurals = new Intl.PluralRules(catalog.language);

export const language = catalog.language;
document.documentElement.lang = language;

export function t(text, values = {}) {
  return filled(catalog.texts[text] ?? text, values);
}

export function tn(one, many, n, values = {}) {
  return filled((catalog.texts[one] ?? [one, many])[plurals.select(n) === "one" ? 0 : 1], { n, ...values });
}

export function dateOf(seconds) {
  const locale = navigator.languages.find((tag) => tag.startsWith(language)) ?? language;
  return new Date(seconds * 1000).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });
}

export function chooseLanguage(tag) {
  prefer("language", tag);
  location.reload();
}

function filled(text, values) {
  return text.replace(/\{(\w+)\}/g, (braces, name) => values[name] ?? braces);
}
