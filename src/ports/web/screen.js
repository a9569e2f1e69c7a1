// The canvas: its picture, its size and its fade.
import { element, elementOf } from "./elements.js";
import { SCREEN } from "./machine.js";

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

const canvas = elementOf("canvas", HTMLCanvasElement);

/** @param {ImageData} picture */
export function showPicture(picture) {
  canvas.getContext("2d")?.putImageData(picture, 0, 0);
}

// The new scene shows from its first frame, so the fade delays nothing.
export function fadeIn() {
  if (!reducedMotion.matches) {
    canvas.animate({ opacity: [0.35, 1] }, { duration: 160, easing: "ease-out" });
  }
}

// Each of the game's pixels covers a whole number of the display's, so all come out alike.
function fitScreen() {
  const { width, height } = element("stage").getBoundingClientRect();
  const room = Math.min(width / SCREEN.WIDTH, height / SCREEN.HEIGHT) * devicePixelRatio;
  const scale = Math.max(Math.floor(room + 0.001), 1);
  element("screen").style.setProperty("--pixel", `${scale / devicePixelRatio}px`);
}

// Moving to another display changes the size of a pixel, and perhaps nothing else.
function followResolution() {
  fitScreen();
  const resolution = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
  resolution.addEventListener("change", followResolution, { once: true });
}

export function keepScreenFitted() {
  new ResizeObserver(fitScreen).observe(element("stage"));
  followResolution();
}
