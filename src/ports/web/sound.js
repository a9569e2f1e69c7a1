// The game's voices, made into samples and played.
import { FRAME_TIME } from "./contracts.js";

// ## The synthesizer
//
// Turns a voice into samples, after the Game Boy's square and noise channels.

const SAMPLE_RATE = 44100;

const SAMPLES_A_FRAME = (SAMPLE_RATE * FRAME_TIME) / 1000;

// As in `art.h`. The fourth wave is noise.
const DUTIES = [0.125, 0.25, 0.5];
const PITCH_REST = 0;
const PITCH_HIGHEST = 107;

/**
 * Each sample is the wave's average over its time, which keeps high notes from aliasing harshly.
 * @param {number} pitch
 * @param {number} duty
 * @returns {(sample: number) => number}
 */
function pulseWave(pitch, duty) {
  const step = (440 * 2 ** ((pitch - 69) / 12)) / SAMPLE_RATE;
  /** @param {number} phase */
  const timeHigh = (phase) => Math.floor(phase) * duty + Math.min(phase % 1, duty);
  return (sample) => (timeHigh((sample + 1) * step) - timeHigh(sample * step)) / step - duty;
}

/**
 * A shift register of 15 bits, at the rate that the cartridge sets for this pitch.
 * @param {number} pitch
 * @returns {(sample: number) => number}
 */
function noiseWave(pitch) {
  const shiftsASample = (65536 >> Math.floor((PITCH_HIGHEST - pitch) / 8)) / SAMPLE_RATE;
  let register = 0x7fff;
  let shifts = 0;
  return (sample) => {
    for (; shifts < sample * shiftsASample; shifts++) {
      register = (register >> 1) | (((register ^ (register >> 1)) & 1) << 14);
    }
    return (register & 1) - 0.5;
  };
}

/** @param {import("./contracts.js").Voice} voice */
function synthesize({ wave, volume, decay, notes }) {
  const allFrames = notes.reduce((sum, note) => sum + note.frames, 0);
  const samples = new Float32Array(Math.round(allFrames * SAMPLES_A_FRAME));
  const fadeASample = decay === 0 ? 0 : 64 / decay / SAMPLE_RATE;
  let frame = 0;
  for (const { pitch, frames } of notes) {
    const start = Math.round(frame * SAMPLES_A_FRAME);
    frame += frames;
    const length = pitch === PITCH_REST ? 0 : Math.round(frame * SAMPLES_A_FRAME) - start;
    const heightAt = wave < DUTIES.length ? pulseWave(pitch, DUTIES[wave]) : noiseWave(pitch);
    for (let i = 0; i < length && i * fadeASample < volume; i++) {
      samples[start + i] = (heightAt(i) * (volume - Math.floor(i * fadeASample))) / 15;
    }
  }
  return samples;
}

// ## The speaker
//
// Plays the title's tune and one effect at a time. Browsers allow sound only after a gesture, so
// until then there is not even an AudioContext.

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

  /** @param {import("./machine.js").Machine} machine */
  constructor(machine) {
    this.#machine = machine;
    for (const gesture of ["keydown", "pointerup", "gamepadconnected"]) {
      addEventListener(gesture, () => this.#wake());
    }
    document.addEventListener("visibilitychange", () =>
      document.hidden ? this.#context?.suspend() : this.#context?.resume(),
    );
  }

  /** @param {import("./contracts.js").Scene} scene */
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
