// Sprites: paddles that flash when they hit, and balls with a trail.
import { EFFECT, SCREEN, STAT } from "../contracts.js";
import { GHOST, SHADOW, WHITE, clamp, disc, mix, roundedBox, seatHue, spriteHue, write } from "./pen.js";

/** @import { Picture, Point, Sprite } from "../contracts.js" */
/** @import { Pen } from "./pen.js" */

const TRAIL_FRAMES = 10;
const FLASH_FRAMES = 12;

// A sprite that has gone further in a frame was put there, as for a serve.
const MAX_MOVE = 24;

/** @type {(pen: Pen, sprite: Sprite, trail: Point[]) => void} */
function drawBall(pen, sprite, trail) {
  const hue = spriteHue(sprite);
  const radius = sprite.width / 2;
  const [x, y] = [sprite.x + radius, sprite.y + sprite.height / 2];
  // Wedges of several lengths, one over another, make a tail that fades.
  pen.fillStyle = `${hue.main}1c`;
  for (let length = trail.length; length > 1; length -= 2) {
    const end = trail[length - 1];
    const angle = Math.atan2(end.y - sprite.y, end.x - sprite.x);
    pen.beginPath();
    pen.arc(x, y, radius, angle + Math.PI / 2, angle - Math.PI / 2);
    pen.arc(end.x + radius, end.y + radius, radius / 3, angle - Math.PI / 2, angle + Math.PI / 2);
    pen.fill();
  }
  const glow = pen.createRadialGradient(x, y, radius, x, y, radius * 2.4);
  glow.addColorStop(0, `${hue.main}48`);
  glow.addColorStop(1, `${hue.main}00`);
  pen.fillStyle = glow;
  pen.fillRect(x - radius * 3, y - radius * 3, radius * 6, radius * 6);
  disc(pen, hue.main, x, y, radius);
  disc(pen, hue.light, x - radius * 0.28, y - radius * 0.3, radius * 0.36);
}

/**
 * Seat n's paddle has n + 1 studs.
 * @type {(pen: Pen, sprite: Sprite, studs: number, flash: number) => void}
 */
function drawPaddle(pen, sprite, studs, flash) {
  const hue = spriteHue(sprite);
  const { x, y, width, height } = sprite;
  const radius = Math.min(width, height) / 2;
  /** @param {number} by */
  const grown = (by) => [x - by, y - by, width + 2 * by, height + 2 * by];
  roundedBox(pen, SHADOW, [x, y + 1, width, height], radius);
  roundedBox(pen, `${hue.main}26`, grown(1 + flash * 2), radius + 1 + flash * 2);
  roundedBox(pen, hue.main, grown(0), radius);
  pen.globalAlpha = flash;
  roundedBox(pen, WHITE.light, grown(0), radius);
  pen.globalAlpha = 1;
  for (let stud = 0; stud < studs; stud++) {
    const along = (stud - (studs - 1) / 2) * radius * 1.3;
    const [across, down] = width > height ? [along, 0] : [0, along];
    disc(pen, hue.dark, x + width / 2 + across, y + height / 2 + down, radius * 0.4);
  }
}

/** @type {(pen: Pen, picture: Picture) => void} */
function drawLargeScore(pen, picture) {
  pen.globalAlpha = picture.isPlain ? 1 : 0.7;
  for (const { detail, value } of picture.stats.filter(({ kind }) => kind === STAT.SCORE)) {
    const color = picture.isPlain ? WHITE.main : seatHue(picture, detail).main;
    write(pen, color, `${value}`, SCREEN.WIDTH / 2 + (detail === 0 ? -22 : 22), 20, 22);
  }
  pen.globalAlpha = 1;
}

export class Sprites {
  /** @type {Point[][]} Where each was in the last frames, the newest first. */
  #trails = [];
  /** @type {number[]} When each seat last hit. */
  #hits = [];

  /**
   * Called for every frame, so that a trail catches up with a ball that has stopped.
   * @type {(picture: Picture) => void}
   */
  advance({ sprites }) {
    this.#trails = sprites.map((sprite, i) => {
      const trail = this.#trails[i] ?? [];
      if (sprite === null) {
        return [];
      }
      const isNear =
        trail[0] && Math.hypot(sprite.x - trail[0].x, sprite.y - trail[0].y) < MAX_MOVE;
      return [sprite, ...(isNear ? trail.slice(0, TRAIL_FRAMES) : [])];
    });
  }

  /** @type {(picture: Picture, time: number) => void} */
  follow({ effects }, time) {
    for (const { seat } of effects.filter(({ kind }) => kind === EFFECT.HIT)) {
      this.#hits[seat] = time;
    }
  }

  /**
   * People's own sprites are drawn where they are now. The others are between two frames.
   * @type {(pen: Pen, picture: Picture, people: number[], time: number, isStill: boolean) => void}
   */
  draw(pen, picture, people, time, isStill) {
    pen.save();
    pen.scale(1 / SCREEN.CELL, 1 / SCREEN.CELL);
    if (picture.hasLargeScore) {
      drawLargeScore(pen, picture);
    }
    const twin = picture.ghost && picture.sprites[picture.ghost.seat];
    if (twin && picture.ghost?.y !== undefined) {
      roundedBox(pen, GHOST, [twin.x, picture.ghost.y, twin.width, twin.height], twin.width / 2);
    }
    picture.sprites.forEach((now, i) => {
      if (now === null) {
        return;
      }
      const trail = this.#trails[i] ?? [];
      const before = picture.isPlain || people.includes(i) ? now : (trail[1] ?? now);
      const share = time % 1;
      const sprite = { ...now, x: mix(before.x, now.x, share), y: mix(before.y, now.y, share) };
      if (picture.isPlain) {
        const box = [now.x, now.y, now.width, now.height];
        roundedBox(pen, WHITE.main, box, now.isRound ? now.width / 2 : 0);
      } else if (now.isRound) {
        drawBall(pen, sprite, isStill ? [] : trail.slice(1));
      } else {
        const age = time - (this.#hits[i] ?? -Infinity);
        const studs = i < picture.turns.length ? i + 1 : 0;
        drawPaddle(pen, sprite, studs, isStill ? 0 : clamp(1 - age / FLASH_FRAMES, 0, 1));
      }
    });
    pen.restore();
  }
}
