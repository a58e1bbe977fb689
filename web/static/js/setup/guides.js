// What differs between the games' set-ups. A new game adds a folder like these, and its name here.

import barricade from "./barricade/index.js";
import roulapik from "./roulapik/index.js";

export const GUIDES = { barricade, roulapik };
