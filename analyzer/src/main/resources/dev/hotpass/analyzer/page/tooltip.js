// The note that follows the pointer.

import { byId, element } from "./dom.js";

const TOOLTIP_GAP_PX = 14;
const MAX_TOOLTIP_CHARACTERS = 500;

export function showTooltip(event, lines) {
  const tooltip = byId("tooltip");
  const cut = (line) => (line.length > MAX_TOOLTIP_CHARACTERS ? `${line.slice(0, MAX_TOOLTIP_CHARACTERS)}…` : line);
  tooltip.replaceChildren(...lines.filter(Boolean).map((line) => element("div", {}, cut(line))));
  tooltip.hidden = false;
  tooltip.style.left = "0";
  const below = event.clientY + TOOLTIP_GAP_PX;
  const above = event.clientY - TOOLTIP_GAP_PX - tooltip.offsetHeight;
  tooltip.style.top = `${below + tooltip.offsetHeight < innerHeight ? below : above}px`;
  tooltip.style.left = `${Math.max(0, Math.min(event.clientX, innerWidth - tooltip.offsetWidth - TOOLTIP_GAP_PX))}px`;
}

export function hideTooltip() {
  byId("tooltip").hidden = true;
}
