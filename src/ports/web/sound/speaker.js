// Plays the title's tune and one effect at a time. Browsers allow sound only after a gesture, so
// until then there is not even an AudioContext.
import { SAMPLE_RATE, synthesize } from "./synth.js";

const LOUDNESS = 0.25;

export class Speaker {
  /** @type {AudioContext | undefined} */
  #context;
  /** @type {Map<number, AudioBuffer>} By a voice's address. */
  #buffers = new Map();
  /** @type {AudioBufferSourceNode[]} */
  #tuneSources = [];
  /** @type {AudioBufferSourceNode | undefined} */
  #effectSource;
  #playingTune = "";
  #isOn = false;
  #machine;

  /** @param {import("../machine.js").Machine} machine */
  constructor(machine) {
    this.#machine = machine;
    for (const gesture of ["keydown", "pointerup", "gamepadconnected"]) {
      addEventListener(gesture, () => this.#wake());
    }
    document.addEventListener("visibilitychange", () =>
      document.hidden ? this.#context?.suspend() : this.#context?.resume(),
    );
  }

  /** @param {import("../contracts.js").Scene} scene */
  follow(scene) {
    this.#isOn = scene.hasSound;
    this.#followTune();
  }

  playEffect() {
    this.#effectSource?.stop();
    if (this.#isOn && this.#context !== undefined) {
      this.#effectSource = this.#sourceFor(this.#context, this.#machine.effect(), false);
      this.#effectSource.start();
    }
  }

  #wake() {
    this.#context ??= new AudioContext();
    this.#context.resume();
    this.#followTune();
  }

  #followTune() {
    const context = this.#context;
    const voices = this.#isOn ? this.#machine.tune() : [];
    if (context === undefined || voices.join() === this.#playingTune) {
      return;
    }
    this.#playingTune = voices.join();
    this.#tuneSources.forEach((source) => source.stop());
    this.#tuneSources = voices.map((voice) => this.#sourceFor(context, voice, true));
    // A moment ahead, so that both voices can begin on the same sample.
    const start = context.currentTime + 0.05;
    this.#tuneSources.forEach((source) => source.start(start));
  }

  /**
   * @param {AudioContext} context
   * @param {number} voice
   * @param {boolean} loop
   */
  #sourceFor(context, voice, loop) {
    let buffer = this.#buffers.get(voice);
    if (buffer === undefined) {
      const samples = synthesize(this.#machine.voice(voice));
      buffer = new AudioBuffer({ length: Math.max(samples.length, 1), sampleRate: SAMPLE_RATE });
      buffer.copyToChannel(samples, 0);
      this.#buffers.set(voice, buffer);
    }
    const source = new AudioBufferSourceNode(context, { buffer, loop });
    source.connect(new GainNode(context, { gain: LOUDNESS })).connect(context.destination);
    return source;
  }
}
