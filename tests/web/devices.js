// A display and gamepads that a test works. Each function runs in the page, before its own script.

export function takeOverClock(seed) {
  let waiting = [];
  let now = 0;
  window.afterRealPicture = window.requestAnimationFrame.bind(window);
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  window.runFrames = (count) => {
    // Up to ten frames to a picture, since drawing is the dear part. A frame is given a hair
    // more than its time, so that rounding never makes a picture miss it.
    for (let left = count; left > 0; left -= 10) {
      window.showPictures(1, Math.min(left, 10) * (70224 / 4194.304 + 1e-6));
    }
  };
  window.showPictures = (count, interval) => {
    for (let i = 0; i < count; i++) {
      const callbacks = waiting;
      waiting = [];
      now += interval;
      callbacks.forEach((callback) => callback(now));
    }
  };
  Math.random = () => seed / 2 ** 32;
}

/** For `prepare`: gamepads that a test works through `window.gamepads`. */
export function plugInGamepads() {
  const gamepad = (index) => ({ index, mapping: "standard", axes: [0, 0], buttons: [] });
  window.gamepads = [gamepad(0), null, gamepad(2), gamepad(3), gamepad(4)];
  navigator.getGamepads = () => window.gamepads;
  window.holdButton = (index, button, pressed) => {
    window.gamepads[index].buttons[button] = { pressed };
    window.runFrames(1);
  };
  window.tapButton = (index, button) =>
    [true, false].forEach((pressed) => window.holdButton(index, button, pressed));
}
