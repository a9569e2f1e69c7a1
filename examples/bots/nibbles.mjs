// A Nibbles bot to start from: twobit nibbles --p2 'exec:node examples/bots/nibbles.mjs'
import { createInterface } from "node:readline";

const MOVES = { U: [0, -1], D: [0, 1], L: [-1, 0], R: [1, 0] };

/** @typedef {{body: number[][], growth: number, alive: number}} Snake */

/** @param {Snake} snake */
const length = (snake) => snake.body.length + snake.growth;

/**
 * The first move of the shortest way to an apple, or else towards the furthest free cell.
 * @param {{you: number, width: number, height: number, wraps: number, apples: number[][],
 *          walls: number[][], snakes: Snake[]}} state
 */
function choose({ you, width, height, wraps, apples, walls, snakes }) {
  const seen = new Set([...walls, ...snakes.flatMap((snake) => snake.body)].map(String));
  for (const [seat, rival] of snakes.entries()) {
    // Where two heads meet, only a longer snake lives.
    if (seat !== you && rival.alive && length(rival) >= length(snakes[you])) {
      const [x, y] = rival.body[0];
      for (const [dx, dy] of Object.values(MOVES)) {
        seen.add(`${(x + dx + width) % width},${(y + dy + height) % height}`);
      }
    }
  }
  const goals = new Set(apples.map(String));
  const queue = snakes[you].body.slice(0, 1).map(([x, y]) => ({ x, y, first: "" }));
  // A breadth-first search: the queue grows as it is read.
  for (const { x, y, first } of queue) {
    if (goals.has(`${x},${y}`)) {
      return first || "-";
    }
    for (const [move, [dx, dy]] of Object.entries(MOVES)) {
      const next = { x: (x + dx + width) % width, y: (y + dy + height) % height };
      if (!seen.has(`${next.x},${next.y}`) && (wraps || (next.x === x + dx && next.y === y + dy))) {
        seen.add(`${next.x},${next.y}`);
        queue.push({ ...next, first: first || move });
      }
    }
  }
  return queue.at(-1)?.first || "-";
}

for await (const line of createInterface({ input: process.stdin })) {
  console.log(choose(JSON.parse(line)));
}
