// Turns a voice into samples, after the Game Boy's square and noise channels.
import { FRAME_TIME } from "../contracts.js";

export const SAMPLE_RATE = 44100;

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

/** @param {import("../contracts.js").Voice} voice */
export function synthesize({ wave, volume, decay, notes }) {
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
