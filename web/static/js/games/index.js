// What differs between the games. A new game adds a folder like these, and its name here.

import barricade from "./barricade/index.js";
import roulapik from "./roulapik/index.js";
import { h, picture } from "../dom.js";

export const GAMES = { barricade, roulapik };

export const emblem = (look) => h(`span.emblem.${look.name}`, picture(look.piece(look.mascot)));
