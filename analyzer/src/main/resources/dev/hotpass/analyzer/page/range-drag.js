// Tells a drag along the time axis from a click, on the strip and on the tracks alike.

import { hideTooltip } from "./tooltip.js";

/** A pointer that moves less is clicking. */
export const SLOP_PX = 3;

/** `preview` and `select` are given a range, `click` and `hover` the event. */
export function listenForDrags(canvas, { timeAt, preview, select, click, hover }) {
  let pressX = null;
  const isDrag = (event) => pressX !== null && Math.abs(event.offsetX - pressX) > SLOP_PX;
  const dragged = ({ offsetX }) => ({ from: timeAt(Math.min(pressX, offsetX)), to: timeAt(Math.max(pressX, offsetX)) });
  canvas.addEventListener("pointerdown", (event) => {
    if (event.button === 0) {
      pressX = event.offsetX;
      canvas.setPointerCapture(event.pointerId);
      hideTooltip();
    }
  });
  canvas.addEventListener("pointermove", (event) => (isDrag(event) ? preview(dragged(event)) : hover(event)));
  canvas.addEventListener("pointerup", (event) => {
    if (isDrag(event)) {
      select(dragged(event));
    } else if (pressX !== null) {
      click(event);
    }
  });
  canvas.addEventListener("lostpointercapture", () => {
    pressX = null;
  });
  canvas.addEventListener("pointerleave", hideTooltip);
}
