// A Pong bot to start from: twobit pong --p2 'exec:node examples/bots/pong.mjs'
import { createInterface } from "node:readline";

/** @typedef {{x: number, y: number, height: number, vx: number, vy: number}} Box */
/** @typedef {{you: number, top: number, bottom: number, balls: Box[], paddles: Box[]}} State */

/**
 * Where the next ball will cross the paddle's line, or else the middle.
 * @param {State} state
 * @param {Box} paddle
 */
function aim({ top, bottom, balls }, paddle) {
  const time = (/** @type {Box} */ ball) => (paddle.x - ball.x) / ball.vx;
  const coming = balls.filter((ball) => ball.vx !== 0 && time(ball) > 0);
  const [ball] = coming.sort((a, b) => time(a) - time(b));
  if (!ball) {
    return (top + bottom) / 2;
  }
  // A bounce is a reflection, so fold the straight path back into the court.
  const y = Math.abs(ball.y - top + time(ball) * ball.vy);
  const span = bottom - top - ball.height;
  return top + span - Math.abs((y % (2 * span)) - span) + ball.height / 2;
}

for await (const line of createInterface({ input: process.stdin })) {
  const state = /** @type {State} */ (JSON.parse(line));
  const paddle = state.paddles[state.you];
  const gap = aim(state, paddle) - (paddle.y + paddle.height / 2);
  console.log(gap > 4 ? "D" : gap < -4 ? "U" : "-");
}
