// # The page's loop
//
// A page may never wait, so it cannot have a loop in the usual sense. It asks the browser to call
// it just before the display's next picture, does what is due, and asks again.
//
// That call is the browser's VBlank, but it comes 60, 120 or 144 times a second, as the display
// likes. One frame of the game for each call would make the speed depend on the monitor. So frames
// fall due by the clock, a Game Boy's 59.73 to the second, and a call runs as many as are due:
// usually one or none.
import { FRAME_TIME } from "./machine.js";

// Further behind than this, the page has been frozen, and nobody would want it to catch up.
const LONGEST_LAG = 15 * FRAME_TIME;

/**
 * @param {import("./machine.js").Machine} machine
 * @param {import("./controls.js").Controls} controls
 * @param {(changed: number) => void} present
 */
export function runLoop(machine, controls, present) {
  let nextFrame = -Infinity;

  // ## One frame
  //
  // Keys, fingers and gamepads have become two pads. The shell, which is the same C as on the
  // cartridge, takes them and answers with what changed in its view.
  const runFrame = () => machine.frame(controls.nextFrame());

  // ## One picture
  //
  // However many frames were due, the picture is painted once, so a slow device loses pictures and
  // never steps.
  /** @param {number} now */
  function catchUp(now) {
    requestAnimationFrame(catchUp);
    if (now - nextFrame > LONGEST_LAG) {
      nextFrame = now;
    }
    let changed = 0;
    for (; nextFrame <= now; nextFrame += FRAME_TIME) {
      changed |= runFrame();
    }
    present(changed);
  }
  requestAnimationFrame(catchUp);

  // ## Looking away
  //
  // A hidden tab gets no calls, so the game stops by itself. But it should not spring back to life
  // before the player's hands are ready, so it is paused too, by one last frame. The same goes when
  // the keyboard moves to another window, where the keys' releases will then be sent.
  function lookAway() {
    controls.releaseAll();
    machine.pause();
    present(runFrame());
  }
  addEventListener("blur", lookAway);
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) {
      lookAway();
      machine.hide();
    }
  });

  // ## Leaving
  //
  // This is the last that a page hears before its tab is closed: just time to keep the score.
  addEventListener("pagehide", machine.close);
}
