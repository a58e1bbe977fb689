// What the companion found, in a player's words.

import { colourName } from "../colours.js";
import { t, tn } from "../i18n.js";
import { notice } from "../ui.js";

const WORDS = {
  "too-dark": () => [t("More light, please."), t("Switch on a lamp, or open the curtain.")],
  "too-bright": () => [t("Less light, please."), t("Dim the lamp, or draw the curtain.")],
  "out-of-focus": () => [t("The picture is out of focus."), t("Wipe the lens, or turn its focus ring.")],
  glare: () => [t("There is glare here."), t("Move the lamp or the board a little.")],
  "board-cut-off": () => [t("Part of the game is out of view."), t("Slide it to the middle, or hang the camera higher.")],
  "too-far": () => [t("The game looks very small."), t("Hang the camera lower.")],
  "colours-alike": () => [t("Two colours look alike to me."), t("More light helps, or play with another colour.")],
  "board-not-found": () => [t("I cannot find the board."), t("All of it must be in view: hang the camera higher if it is not.")],

  "missing-barricade": ({ sites }) => [tn("A barricade is missing.", "{n} barricades are missing.", sites.length)],
  "too-few-barricades": ({ count }) => [tn("A barricade is missing.", "{n} barricades are missing.", count)],
  "stray-piece": ({ sites }) => [tn("A piece is not on its starting place.", "{n} pieces are not on their starting places.", sites.length)],
  "missing-pawn": ({ colour, count }) => [
    tn("{colour}: a pawn seems to be missing.", "{colour}: {n} pawns seem to be missing.", count, { colour: colourName(colour) }),
  ],
  "too-many-pieces": ({ piece, most }) => [
    piece === "barricade"
      ? t("There are more than {most} barricades.", { most })
      : t("{colour} has more than {most} pawns on the board.", { colour: colourName(piece), most }),
  ],
  "piece-on-goal": () => [t("The goal must be empty.")],
  "too-few-players": () => [t("It takes at least two players.")],
  "same-colour": () => [t("Two players have the same colour.")],
  "same-name": () => [t("Two people have the same name.")],
  "no-hedgehog": () => [t("I see no hedgehog on the start."), t("Add one, and show me where it stands.")],
  "not-on-start": ({ colour }) => [
    t("{colour}: this hedgehog is not on the start.", { colour: colourName(colour) }),
    t("Show me where it stands, or say that the game is under way."),
  ],
  "already-over": () => [t("With the hedgehog there, the game is already over.")],

  "no-goal": () => [t("There is no goal yet.")],
  "several-goals": () => [t("There is more than one goal.")],
  "too-few-camps": () => [t("At least two camps are needed."), t("Mark the square where each camp’s pawns come in.")],
  "too-many-camps": () => [t("There are more than four camps.")],
  "lone-square": () => [t("A square has no link.")],
  "goal-out-of-reach": () => [t("Some squares have no way to the goal.")],
  "too-many-links": () => [t("A square has too many links.")],
  "barricade-on-closed": () => [t("A barricade starts on a square that is closed to it.")],
  "same-place": () => [t("Two are on the same spot."), t("Move or erase one.")],
  "no-start": () => [t("There is no start."), t("Mark the clearing where the hedgehogs begin.")],
  "several-starts": () => [t("There is more than one start.")],
  "no-house": () => [t("There is no house."), t("Mark the clearing where the course ends.")],
  "several-houses": () => [t("There is more than one house.")],
  "lone-clearing": () => [t("No path leads to a clearing."), t("Add its path, or erase it.")],
  "cut-off": () => [t("Some clearings are cut off from the start."), t("A path is missing.")],
  "house-out-of-reach": () => [t("The house is out of reach."), t("A path is missing.")],
  "no-paws": () => [t("This course has no paw prints for the fox."), t("Add the fox’s tile, or play a race.")],
};

export function worded(finding) {
  const [text, advice] = WORDS[finding.code]?.(finding) ?? [t("Something must be put right before you go on.")];
  return { text, advice };
}

/** Several findings in one notice. */
export const summary = (findings, advice) => notice("warn", { text: findings.map((finding) => worded(finding).text).join(" "), advice });

export const notices = (findings, tone = "warn") => findings.map((finding) => notice(tone, worded(finding)));
