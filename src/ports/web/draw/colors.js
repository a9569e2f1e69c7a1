// The colours of the field. Pieces have a contrast of at least 3:1 with both squares of the ground.

/** @typedef {{main: string, light: string, dark: string}} Hue */

/** @type {(main: string, light: string, dark: string) => Hue} */
const hue = (main, light, dark) => ({ main, light, dark });

export const GREEN = hue("#4ade6b", "#b4f78a", "#1c9a4e");
export const CYAN = hue("#35d0f2", "#bdf4ff", "#1588bd");
export const CORAL = hue("#ff7a6b", "#ffd0b8", "#c7434f");
export const YELLOW = hue("#ffd23f", "#fff6bd", "#d18a12");
export const VIOLET = hue("#bd8cff", "#ecdcff", "#8049dc");
export const RED = hue("#ff4757", "#ffb3b3", "#bf2340");
export const SLATE = hue("#6b7dd4", "#94a3ee", "#39468f");
export const WHITE = hue("#f2f5ff", "#ffffff", "#a9b3d9");

export const GROUND = ["#18214f", "#1d285d"];
export const NIGHT = "#0a0e24";
export const SHADOW = "#0006";

/**
 * @param {{hasSprites: boolean}} picture
 * @param {number} seat
 */
export function seatHue({ hasSprites }, seat) {
  const hues = hasSprites ? [CYAN, CORAL, GREEN, VIOLET] : [GREEN, CORAL, CYAN, VIOLET];
  return hues[seat] ?? WHITE;
}

// By the roles of `art.h`.
const ROLES = [WHITE, SLATE, WHITE, CYAN, CYAN, CORAL, CORAL, RED, YELLOW, GREEN, VIOLET];

/** @param {import("../contracts.js").Sprite} sprite */
export function spriteHue({ role, isRound }) {
  const own = ROLES[role] ?? WHITE;
  return isRound && own === WHITE ? YELLOW : own;
}
