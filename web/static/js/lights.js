// Mirrors the LEDs. A rhythm is a string that loops, one character a beat: "#" is lit.

import { h } from "./dom.js";

const LEDS = ["green", "amber", "red"];
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export function lights({ leds, beat }) {
  const lamps = LEDS.map((led) => h(`span.led.${led}`));
  const element = h("span.lights", { "aria-hidden": "true" }, lamps);
  let beats = 0;
  function show() {
    LEDS.forEach((led, index) => {
      const rhythm = leds[led] ?? ".";
      lamps[index].classList.toggle(
        "lit",
        stillness.matches ? rhythm.includes("#") : rhythm[beats % rhythm.length] === "#",
      );
    });
    beats += 1;
  }
  const timer = setInterval(() => (element.isConnected ? show() : clearInterval(timer)), beat * 1000);
  show();
  return element;
}
