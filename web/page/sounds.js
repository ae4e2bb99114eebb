// A few notes for each event, made on the spot. They are off until the player asks for them.

import { change, state } from "./state.js";

/** In hertz. */
const NOTES = {
  turn: [660, 880],
  cards: [330],
  chips: [1760, 1980],
  shown: [330, 392],
  accused: [196, 185, 196, 185],
  verdict: [147],
  paid: [523, 659, 784],
};
const NOTE_SECONDS = 0.09;

/** @type {AudioContext | undefined} */
let audio;

/** @param {keyof typeof NOTES} event */
export function playSound(event) {
  if (!state.hasSound || !navigator.userActivation?.hasBeenActive) return;
  audio ??= new AudioContext();
  for (const [index, frequency] of NOTES[event].entries()) {
    const at = audio.currentTime + index * NOTE_SECONDS;
    const [tone, volume] = [new OscillatorNode(audio, { frequency, type: "triangle" }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.15, at).exponentialRampToValueAtTime(0.001, at + 3 * NOTE_SECONDS);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + 3 * NOTE_SECONDS);
  }
}

export function toggleSound() {
  change({ hasSound: !state.hasSound });
  playSound("turn");
  withStorage((storage) => storage.setItem("sound", String(state.hasSound)));
}

/** A browser may deny it to a page in a frame. @param {(storage: Storage) => void} use */
function withStorage(use) {
  try {
    use(localStorage);
  } catch {}
}

withStorage((storage) => change({ hasSound: storage.getItem("sound") === "true" }));
