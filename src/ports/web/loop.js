// # The page's loop
//
// A page may never wait, so it cannot have a loop in the usual sense. It asks the browser to call
// it just before the display's next picture, does what is due, and asks again.
//
// That call is the browser's VBlank, but it comes 60, 120 or 144 times a second, as the display
// likes. One frame of the game for each call would make the speed depend on the monitor. So the game
// has a fixed timestep: frames fall due by the clock, a Game Boy's 59.73 to the second, and a call
// runs as many as are due, which is usually one or none.
import { FRAME_TIME } from "./contracts.js";

// Further behind than this, the page has been frozen, and nobody would want it to catch up.
const LONGEST_LAG = 15 * FRAME_TIME;

/**
 * @param {() => void} runFrame Gives the pads to the shell, which is the same C as on the cartridge.
 * @param {(share: number) => void} draw
 */
export function runLoop(runFrame, draw) {
  let nextFrame = -Infinity;

  // ## One picture
  //
  // However many frames were due, the picture is drawn once, so a slow device loses pictures and
  // never steps. It is told how far the clock has gone towards the next frame, and interpolates, so
  // a fast display shows smoother motion.
  /** @param {number} now */
  function catchUp(now) {
    requestAnimationFrame(catchUp);
    if (now - nextFrame > LONGEST_LAG) {
      nextFrame = now;
    }
    for (; nextFrame <= now; nextFrame += FRAME_TIME) {
      runFrame();
    }
    draw(Math.max(1 - (nextFrame - now) / FRAME_TIME, 0));
  }
  requestAnimationFrame(catchUp);
}

// ## Looking away
//
// A hidden tab gets no calls, so the game stops by itself. But it should not spring back to life
// before the player's hands are ready, so it is paused too. The same goes for whatever takes the
// keys' releases elsewhere, or moves the field under the player's fingers.
/** @param {() => void} pause */
export function pauseWhenDisturbed(pause) {
  addEventListener("blur", pause);
  document.addEventListener("visibilitychange", () => document.hidden && pause());
  document.addEventListener("fullscreenchange", () => document.fullscreenElement ?? pause());
  matchMedia("(orientation: portrait)").addEventListener("change", pause);

  // A finger's long press is a held button, and no wish for the browser's menu.
  addEventListener("contextmenu", (event) => {
    const isFinger = "pointerType" in event && event.pointerType === "touch";
    if (isFinger && !(event.target instanceof HTMLInputElement)) {
      event.preventDefault();
    } else {
      pause();
    }
  });
}

// ## Staying awake
//
// A phone dims when nobody touches it, as in a game with a gamepad or during a replay. The browser
// takes the lock away from a hidden page, and may refuse it on a low battery or without HTTPS.
/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let wakeLock;

/** @param {boolean} isWanted */
export function keepAwake(isWanted) {
  if (isWanted) {
    wakeLock ??= navigator.wakeLock?.request("screen").catch(() => undefined);
  } else {
    wakeLock?.then((lock) => lock?.release());
    wakeLock = undefined;
  }
}
document.addEventListener("visibilitychange", () => keepAwake(false));
