// A Nibbles bot to start from: twobit nibbles --p2 'exec:node examples/bots/nibbles.mjs'
import { createInterface } from "node:readline";

const MOVES = { U: [0, -1], D: [0, 1], L: [-1, 0], R: [1, 0] };

/**
 * The first move of the shortest way to an apple, or else towards the furthest free cell.
 * @param {{you: number, width: number, height: number, wraps: number, apples: number[][],
 *          walls: number[][], snakes: {body: number[][]}[]}} state
 */
function choose({ you, width, height, wraps, apples, walls, snakes }) {
  const seen = new Set([...walls, ...snakes.flatMap((snake) => snake.body)].map(String));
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
