// The picture on the page: the game, or beside a title's menu attract mode. Over it stand the
// countdown, any message, and a mark on each player's piece.
import { CHANGED, PAD, SCREEN, STAT } from "../contracts.js";
import { Painter, penOf } from "../draw/painter.js";
import { seatHue } from "../draw/pen.js";
import { keysOf } from "../input/keyboard.js";
import { coarsePointer, element, elementOf, make, reducedMotion, setText } from "./dom.js";
import { Hud, nameOf } from "./hud.js";

/** @import { Picture, Scene } from "../contracts.js" */

// Where the banner may stand, as shares of the field's height, the best first.
const BANNER_PLACES = [0.3, 0.72, 0.5, 0.14, 0.86];
const BANNER_REACH = 0.16;

export class Playfield {
  #machine;
  #canvas = elementOf("canvas", HTMLCanvasElement);
  #hud = new Hud();
  /** @type {Painter | undefined} */
  #painter;
  #box = { width: 0, height: 0 };
  #wasPlay = false;
  #isStale = true;
  #hasResumed = false;
  #fitted = "";
  #marks = "";

  /** @param {import("../machine.js").Machine} machine */
  constructor(machine) {
    this.#machine = machine;
    this.scene = machine.describe();
    new ResizeObserver(([{ contentRect }]) => {
      this.#box = contentRect;
      this.draw(0);
    }).observe(element("arena"));
  }

  /** The game as it is now. */
  get picture() {
    return this.#painter?.picture;
  }

  /**
   * Follows one frame of the shell.
   * @type {(changed: number, scene: Scene) => void}
   */
  advance(changed, scene) {
    const isPlay = scene.scene === "play";
    this.#hasResumed ||= isPlay && this.#wasPlay && this.scene.lines.length > 0;
    this.scene = scene;
    this.#isStale ||= changed !== 0;
    if (isPlay) {
      this.#follow(changed, this.#machine.picture);
    } else if (scene.scene !== "page") {
      const moved = this.#machine.attractFrame(!reducedMotion.matches);
      const isBack = this.#wasPlay || this.#painter === undefined;
      this.#follow(isBack ? CHANGED.SCENE : moved, this.#machine.attractPicture);
    }
    this.#wasPlay = scene.scene === "page" ? this.#wasPlay : isPlay;
    const { picture } = this;
    if (isPlay && picture && changed & (CHANGED.STATS | CHANGED.LINES)) {
      this.#hud.showStats(scene, picture);
    }
    if (isPlay && picture && changed & CHANGED.LINES) {
      this.#hud.showWords(scene, picture.isPlain);
    }
    if (
      isPlay &&
      picture &&
      (picture.count > 0 ? changed : changed & (CHANGED.COUNT | CHANGED.LINES))
    ) {
      this.#showBanner(picture);
      this.#showMarks(picture);
    }
  }

  /** @param {number} share How much of the time until the next frame has passed. */
  draw(share) {
    const painter = this.#painter;
    if (painter === undefined || this.#box.width === 0 || this.scene.scene === "page") {
      return;
    }
    const isGameBoy = this.scene.isGameBoy && this.scene.scene === "play";
    const { columns, rows, hasSprites } = painter.picture;
    const fitted = [
      this.#box.width,
      this.#box.height,
      devicePixelRatio,
      columns,
      rows,
      hasSprites,
      isGameBoy,
    ].join();
    if (fitted !== this.#fitted) {
      this.#fitted = fitted;
      this.#isStale = true;
      this.#fit(painter, isGameBoy);
    }
    if (isGameBoy && this.#isStale) {
      penOf(this.#canvas).putImageData(this.#machine.gameBoyPicture(), 0, 0);
    } else if (!isGameBoy && (this.#isStale || !painter.isSettled)) {
      painter.isStill = reducedMotion.matches;
      painter.people = this.scene.people;
      painter.draw(share);
    }
    this.#isStale = false;
  }

  /** @type {(changed: number, fetch: () => Picture | null) => void} */
  #follow(changed, fetch) {
    const picture = (changed !== 0 && fetch()) || undefined;
    if (picture && changed & CHANGED.SCENE) {
      this.#painter = new Painter(this.#canvas, picture);
      this.#fitted = "";
      this.#hasResumed = false;
    }
    this.#painter?.advance(changed, picture);
  }

  /** @type {(painter: Painter, isGameBoy: boolean) => void} */
  #fit(painter, isGameBoy) {
    const canvas = this.#canvas;
    const [width, height] = [
      this.#box.width * devicePixelRatio,
      this.#box.height * devicePixelRatio,
    ];
    let zoom = 1;
    if (isGameBoy) {
      const dots = this.#machine.gameBoyPicture();
      const pixel = Math.floor(Math.min(width / SCREEN.WIDTH, height / SCREEN.HEIGHT)) || 1;
      Object.assign(canvas, { width: dots.width, height: dots.height });
      zoom = (pixel * SCREEN.WIDTH) / dots.width;
    } else {
      painter.fit(width, Math.max(height, 1));
    }
    const { style } = element("playfield");
    canvas.classList.toggle("pixels", isGameBoy);
    style.setProperty("--ratio", `${isGameBoy ? SCREEN.WIDTH / SCREEN.HEIGHT : painter.ratio}`);
    style.setProperty("--width", `${(canvas.width * zoom) / devicePixelRatio}px`);
    style.setProperty("--height", `${(canvas.height * zoom) / devicePixelRatio}px`);
  }

  /** @param {Picture} picture */
  #showBanner({ count }) {
    const message = this.scene.lines.length > 0 ? "" : this.scene.message;
    setText(element("message"), message);
    setText(element("count"), count > 0 ? `${count}` : "");
    const pieces = (this.#painter?.pieces() ?? []).flatMap((piece) =>
      piece && Math.abs(piece.x - 0.5) < 0.35 ? [piece.y] : [],
    );
    /** @param {number} place */
    const clearance = (place) => Math.min(BANNER_REACH, ...pieces.map((y) => Math.abs(y - place)));
    const place = BANNER_PLACES.reduce((best, next) =>
      clearance(next) > clearance(best) ? next : best,
    );
    element("banner").style.top = `${place * 100}%`;
  }

  /** @param {Picture} picture */
  #showMarks(picture) {
    const { scene } = this;
    this.#hasResumed &&= picture.count > 0 || scene.lines.length > 0;
    const isStart = picture.stats.every(({ kind, value }) => kind !== STAT.SCORE || value === 0);
    const areShown = picture.count > 0 && (isStart || this.#hasResumed || !picture.hasSprites);
    const pieces = areShown ? (this.#painter?.pieces() ?? []) : [];
    const seats = scene.seats.flatMap(({ name }, seat) =>
      scene.people.includes(seat) || name ? [seat] : [],
    );
    const key = JSON.stringify(seats.map((seat) => pieces[seat]));
    if (key === this.#marks) {
      return;
    }
    this.#marks = key;
    const marks = seats.flatMap((seat) => {
      const piece = pieces[seat];
      if (piece === undefined) {
        return [];
      }
      const arrows = scene.buttons & ~(PAD.A | PAD.B);
      const hasKeys = scene.people.includes(seat) && !coarsePointer.matches;
      const keys = hasKeys ? keysOf(scene.people.length > 1 ? seat : 1, arrows).join("") : "";
      const isBelow = piece.y < 0.2;
      const mark = make("p", { class: isBelow ? "below" : "" }, `${nameOf(scene, seat)} ${keys}`);
      mark.style.setProperty("--hue", seatHue(picture, seat).main);
      mark.style.setProperty("--x", `${piece.x}`);
      mark.style.top = `${(piece.y + ((isBelow ? 1 : -1) * piece.height) / 2) * 100}%`;
      return [mark];
    });
    element("marks").replaceChildren(...marks);
  }
}
