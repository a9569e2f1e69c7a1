// What stands around the field: the numbers above it, and the note and the hints below.
import { KIND, PAD, SEATS, STAT } from "../contracts.js";
import { drawItem } from "../draw/items.js";
import { penOf } from "../draw/painter.js";
import { seatHue } from "../draw/pen.js";
import { keysOf } from "../input/keyboard.js";
import { capitalized, coarsePointer, dotted, element, icon, make, say, setText } from "./dom.js";

/** @import { Picture, Scene, Stat } from "../contracts.js" */

const ICON_DOTS = 72;
const FULL_GAUGE = 6;
const BEST = -1; // as a kind of stat

/** @type {Record<number, number | undefined>} The item that stands for a number. */
const ITEMS = {
  [STAT.LIVES]: KIND.LIFE,
  [STAT.GOAL]: KIND.FRUIT,
  [STAT.SLOW]: KIND.SLOW,
  [STAT.PASS]: KIND.GHOST,
};

/** @type {(scene: Scene, seat: number) => string} */
export function nameOf({ seats, people }, seat) {
  const { name = "", player = "computer" } = seats[seat] ?? {};
  if (people.length === 1 && people[0] === seat) {
    return "You";
  }
  if (name !== "" || seat >= seats.length) {
    return name.replace(/^(.{10}).{2,}$/u, "$1…") || "Computer";
  }
  const isOnlyOne = seats.filter((other) => other.player === player).length === 1;
  if (seats.length > 2) {
    return `P${seat + 1}`; // as the game's own messages have it, and short enough for four
  }
  return player === "human"
    ? `Player ${seat + 1}`
    : capitalized(player) + (isOnlyOne ? "" : ` ${seat + 1}`);
}

/** @type {(scene: Scene, stats: Stat[], stat: Stat) => string} */
function labelOf(scene, stats, { kind, detail, label }) {
  if (stats.filter((other) => other.kind === STAT.SCORE).length === 1) {
    return label;
  }
  if (kind === STAT.LEAD && detail < SEATS) {
    return `${label}: ${nameOf(scene, detail)}`;
  }
  if (kind !== STAT.SCORE) {
    return kind === STAT.PASS ? `${nameOf(scene, detail)}: ${label.toLowerCase()}` : label;
  }
  const isOwnTeam = scene.people.length === 1 && scene.people[0] % 2 === detail;
  const team = scene.seats[detail]?.name ? `${nameOf(scene, detail)}'s team` : `Team ${detail + 1}`;
  return !scene.hasTeams ? nameOf(scene, detail) : isOwnTeam ? "Your team" : team;
}

/** @type {(stat: Stat) => string} */
const valueOf = ({ kind, value }) =>
  kind !== STAT.LEAD ? `${value}` : value > 0 ? `+${value}` : "tie";

/** @param {number} kind */
function itemIcon(kind) {
  const canvas = make("canvas", { width: ICON_DOTS, height: ICON_DOTS, "aria-hidden": true });
  penOf(canvas).scale(ICON_DOTS, ICON_DOTS);
  drawItem(penOf(canvas), kind, 0, 0.04, 0.85);
  return canvas;
}

/** @type {(scene: Scene) => (Node | string)[]} */
function hintsFor({ activity, people, buttons, isHeld, isWaiting }) {
  if (activity !== "playing") {
    return activity === "demo" ? ["Computers are playing. Press any key, or tap."] : [];
  }
  if (coarsePointer.matches) {
    const verb = isHeld ? "Drag" : "Swipe";
    return [
      people.length > 1
        ? `${verb} on your own side`
        : `${verb} anywhere to ${isHeld ? "move" : isWaiting ? "start" : "turn"}`,
    ];
  }
  /** @type {(keys: string[], text: string) => Node} */
  const hint = (keys, text) =>
    make("span", {}, ...keys.map((key) => make("kbd", {}, key)), ` ${text}`);
  const pause = hint(["P"], "pause");
  if (people.length > 1) {
    return [...people.map((seat) => hint(keysOf(seat, buttons), `player ${seat + 1}`)), pause];
  }
  const actions = keysOf(0, buttons & (PAD.A | PAD.B));
  return [
    hint(keysOf(1, buttons & ~(PAD.A | PAD.B)), isHeld ? "or the mouse to move" : isWaiting ? "to start" : "to steer"),
    actions.length > 0 ? hint(actions, isHeld ? "buttons" : "to hurry") : "",
    pause,
  ];
}

export class Hud {
  #layout = "";
  #hints = "";
  #spoken = "";
  /** @type {HTMLElement[]} */
  #numbers = [];

  /** @type {(scene: Scene, picture: Picture) => void} */
  showStats(scene, picture) {
    const own = picture.stats.map((stat) => ({
      ...stat,
      label: labelOf(scene, picture.stats, stat) + (stat.isOut ? " (out)" : ""),
    }));
    /** @type {Stat[]} */
    const stats =
      scene.best > 0
        ? [...own, { kind: BEST, detail: 0, label: scene.bestLabel, value: scene.best }]
        : own;
    const layout = stats.map(({ label, detail }) => label + detail).join() + picture.hasSprites;
    if (layout !== this.#layout) {
      this.#layout = layout;
      this.#numbers = stats.map(({ isGauge }) =>
        isGauge ? make("progress", { max: FULL_GAUGE, "aria-label": "Time left" }) : make("strong"),
      );
      const chips = stats.map(({ kind, detail, label, isOut }, i) => {
        const item = kind === STAT.BONUS ? detail : ITEMS[kind];
        const sign = item !== undefined ? itemIcon(item) : kind === BEST ? icon("cup") : "";
        const chip = make(
          "p",
          { class: kind === STAT.SCORE ? "score" : sign ? "signed" : "" },
          sign,
          make("span", {}, label),
          " ",
          this.#numbers[i],
        );
        chip.classList.toggle("target", kind === STAT.TARGET);
        chip.classList.toggle("out", isOut === true);
        chip.classList.toggle("lead", kind === STAT.LEAD && detail < SEATS);
        const seat = kind === STAT.BONUS || detail >= SEATS ? 0 : detail;
        chip.style.setProperty("--hue", seatHue(picture, seat).main);
        return chip;
      });
      element("stats").replaceChildren(...chips);
    }
    stats.forEach((stat, i) =>
      stat.isGauge
        ? this.#numbers[i].setAttribute("value", `${stat.value}`)
        : setText(this.#numbers[i], valueOf(stat)),
    );

    // Clocks would never let a screen reader stop talking.
    const slow = stats.filter(({ kind }) => [STAT.SCORE, STAT.LIVES, STAT.GOAL].includes(kind));
    const spoken = slow.map(({ label, value }) => `${label} ${value}`).join(", ");
    if (spoken !== this.#spoken && scene.activity !== "demo") {
      setText(element("spoken-score"), (this.#spoken = spoken));
    }
  }

  /** @type {(scene: Scene, isPlain: boolean) => void} */
  showWords(scene, isPlain) {
    const { activity, note, summary, people, buttons, title } = scene;
    const words = [scene.level, dotted(note) || (isPlain ? summary : "")];
    setText(element("note"), words.filter(Boolean).join(": "));
    const [progress = "", step = 0, steps = 1] = /step (\d+) of (\d+)/.exec(note) ?? [];
    element("progress").style.setProperty("--share", `${Number(step) / Number(steps)}`);
    document.body.classList.toggle("stopped", /paused|the end/.test(note));
    const hints = hintsFor(scene);
    const key = hints.map((hint) => (hint instanceof Node ? hint.textContent : hint)).join();
    if (key !== this.#hints && scene.lines.length === 0) {
      this.#hints = key;
      element("hints").replaceChildren(...hints);
    }
    element("button-a").hidden = !(buttons & PAD.A) || people.length !== 1;
    element("button-b").hidden = !(buttons & PAD.B) || people.length !== 1;
    setText(element("button-a"), scene.isHeld ? "A" : "Hurry");
    if (activity === "replaying") {
      say(`${title}. ${note.replace(`${progress},`, "")}`);
    } else if (scene.lines.length === 0) {
      say(
        scene.message || (activity === "playing" ? `Playing ${title}` : note.replace(/\d+ ms/, "")),
      );
    }
  }
}
