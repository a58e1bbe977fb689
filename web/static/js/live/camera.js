// The camera's picture with what was recognised, fetched anew for as long as it is looked at.

import { blob } from "../api.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { notice } from "../ui.js";

const PAUSE_MS = 600;

export function cameraView() {
  const image = h("img.photo", { alt: t("The table as the camera sees it, with what was recognised"), hidden: true });
  const missing = h("div", { hidden: true }, notice("warn", { text: t("There is no picture just now.") }));
  let stopped = false;

  async function refresh() {
    if (!document.hidden) show(await blob("/api/camera.jpg").catch(() => null));
    setTimeout(() => (stopped ? URL.revokeObjectURL(image.src) : refresh()), PAUSE_MS);
  }

  function show(jpeg) {
    [image.hidden, missing.hidden] = [!jpeg, Boolean(jpeg)];
    URL.revokeObjectURL(image.src);
    if (jpeg) image.src = URL.createObjectURL(jpeg);
  }

  refresh();
  return { element: h("div.camera", image, missing), stop: () => (stopped = true) };
}
