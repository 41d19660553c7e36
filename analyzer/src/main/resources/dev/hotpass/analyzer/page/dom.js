// Builds elements and sizes canvases. Strings only ever become text nodes, so a capture cannot add markup.

export function byId(id) {
  return document.getElementById(id);
}

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function themeColour(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
}

/** Clears the canvas, and returns a pen that draws on it in CSS pixels. */
export function penFor(canvas, width, height) {
  canvas.style.height = `${height}px`;
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = "12px system-ui, sans-serif";
  pen.textBaseline = "middle";
  return pen;
}

const NARROWEST_GLYPH_PX = 3;

/** As much of the text as fits in the width. */
export function fitted(pen, text, width) {
  let shown = text.slice(0, Math.floor(width / NARROWEST_GLYPH_PX));
  let used = pen.measureText(shown).width;
  if (used <= width && shown.length === text.length) {
    return text;
  }
  do {
    shown = shown.slice(0, Math.min(shown.length - 1, Math.floor((shown.length * width) / used)));
    used = pen.measureText(`${shown}…`).width;
  } while (used > width && shown.length > 1);
  return shown.length > 1 ? `${shown}…` : "";
}

/** A swatch and its label for each pair of a label and a CSS background. */
export function swatches(entries) {
  return entries.map(([label, fill]) =>
    element("span", { className: "swatch" }, element("i", { style: `background: ${fill}` }), label),
  );
}
