// What each phone remembers for itself. Storage can be switched off; choices then last for the visit.

const KEY = "companion.preferences";
const DEFAULTS = { language: null, theme: "auto", speech: false, moves: true };

export const preferences = { ...DEFAULTS, ...stored() };

export function prefer(name, value) {
  preferences[name] = value;
  try {
    localStorage.setItem(KEY, JSON.stringify(preferences));
  } catch {}
}

function stored() {
  try {
    return JSON.parse(localStorage.getItem(KEY));
  } catch {
    return {};
  }
}
