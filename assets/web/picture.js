// Saves a part of the page as a PNG. The browser draws a copy of it as an SVG image, with the
// page's own styles and fonts, so nothing is sent anywhere and plain HTTP is enough.
const MARGIN = 20;
const WIDEST = 4000;

export default function ({ data, parentElement }) {
  const button = parentElement.querySelector(".tl-save");
  button.textContent = data.label;
  button.onclick = async () => {
    const canvas = await draw(document.querySelector(`.st-key-savable-${CSS.escape(data.name)}`));
    canvas.toBlob((png) => {
      const link = Object.assign(document.createElement("a"), { download: `${data.name}.png` });
      link.href = URL.createObjectURL(png);
      link.click();
      setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
    });
  };
}

async function draw(part) {
  const { frame, width, height } = framed(part);
  // As large as the window, so that its media queries and viewport units give the same layout.
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${Math.max(width, innerWidth)}"
    height="${Math.max(height, innerHeight)}"
    style="font-size:${getComputedStyle(document.documentElement).fontSize}">
    <foreignObject width="100%" height="100%">`;
  frame.prepend(Object.assign(document.createElement("style"), { textContent: await styles() }));
  // XML has no way to write most control characters.
  const markup = new XMLSerializer().serializeToString(frame).replace(/[^\t\n\r -\uFFFD]/g, " ");
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(`${svg}${markup}</foreignObject></svg>`)}`;
  await image.decode();

  const scale = Math.min(Math.max(2, 1800 / width), 12_000 / Math.max(width, height));
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [width * scale, height * scale];
  const context = canvas.getContext("2d");
  context.scale(scale, scale);
  context.drawImage(image, 0, 0);
  return canvas;
}

// A copy without the controls, on the page's background, wide enough for what scrolls sideways.
function framed(part) {
  const copy = part.cloneNode(true);
  for (const element of copy.querySelectorAll(".stElementContainer, .stPopover, .tl-unsaved")) {
    if (!element.querySelector(".tl-view")) element.remove();
  }
  for (const wrapper of copy.querySelectorAll("[data-testid=stLayoutWrapper]:empty")) wrapper.remove();
  const hidden = [...part.querySelectorAll(".tl-scroll")].map((box) => box.scrollWidth - box.clientWidth);
  const width = Math.min(part.offsetWidth + Math.max(0, ...hidden), WIDEST) + 2 * MARGIN;
  const { color, fontFamily, fontSize, lineHeight } = getComputedStyle(part);
  const { backgroundColor } = getComputedStyle(document.querySelector(".stApp"));
  const frame = document.createElement("div");
  Object.assign(frame.style, { color, fontFamily, fontSize, lineHeight, backgroundColor });
  Object.assign(frame.style, { boxSizing: "border-box", width: `${width}px`, padding: `${MARGIN}px` });
  frame.className = "tl-saved";
  frame.append(copy);
  document.body.append(frame);
  const height = frame.offsetHeight;
  frame.remove();
  return { frame, width, height };
}

// An SVG image may fetch nothing, so the fonts in use go in as data.
async function styles() {
  const unquoted = (family) => family.replace(/["']/g, "");
  const loaded = [...document.fonts].filter(({ status }) => status === "loaded");
  const families = new Set(loaded.map(({ family }) => unquoted(family)));
  const rules = [...document.styleSheets].flatMap((sheet) =>
    [...sheet.cssRules].map(async (rule) => {
      if (!(rule instanceof CSSFontFaceRule)) return rule.cssText;
      const address = rule.cssText.match(/url\("(.*?)"\)/)?.[1];
      if (!address || !families.has(unquoted(rule.style.getPropertyValue("font-family")))) return "";
      const font = await (await fetch(new URL(address, sheet.href ?? location.href))).blob();
      return rule.cssText.replace(address, await asDataUrl(font));
    }),
  );
  return (await Promise.all(rules)).join("\n");
}

function asDataUrl(blob) {
  return new Promise((resolve) => {
    const reader = Object.assign(new FileReader(), { onload: () => resolve(reader.result) });
    reader.readAsDataURL(blob);
  });
}
