// What the tower says: written down, and played in order until it interrupts itself.

import { byId, html } from "./draw.js";

let audio;
let last = null;
let playing = Promise.resolve();
let turn = new AbortController();

// A browser makes no sound until the page has been touched.
export function wake() {
  audio ??= new AudioContext();
  audio.resume();
}

export function hush() {
  turn.abort();
  turn = new AbortController();
}

export function follow(said, speaks, onHeard) {
  if (!speaks) hush();
  const log = byId("said");
  // The tower has been started again, and counts from the beginning.
  if (last > (said.at(-1)?.number ?? 0)) last = null;
  const reloaded = last === null;
  if (reloaded) log.replaceChildren();
  for (const speech of said.filter(({ number }) => reloaded || number > last)) {
    if (speech.text) write(log, speech, said.length);
    if (speech.interrupts) hush();
    const { signal } = turn;
    const aloud = speaks && audio && byId("sound").checked && !reloaded;
    if (aloud) playing = playing.then(() => play(speech, signal));
    if (speaks && (!reloaded || speech === said.at(-1))) playing.then(() => onHeard(speech.number));
  }
  last = said.at(-1)?.number ?? 0;
}

function write(log, { text, language }, most) {
  // French sets a space before its tall punctuation, where a line must not end.
  log.append(html("p", { lang: language }, text.replace(/ (?=[?!:;])/g, "\u00a0")));
  while (log.children.length > most) log.firstChild.remove();
  showLast();
}

// The panel grows for a long speech, so that it is never cut off. Earlier ones lie above.
function showLast() {
  const log = byId("said");
  if (!log.lastChild) return;
  log.style.height = `${log.lastChild.offsetHeight}px`;
  log.scrollTop = log.lastChild.offsetTop;
}
addEventListener("resize", showLast);

async function play({ clips, language, volume, speed }, signal) {
  // Each clip is fetched while the one before it plays.
  let next = load(clips[0], signal);
  for (const [index, clip] of clips.entries()) {
    const buffer = await next;
    next = load(clips[index + 1], signal);
    if (signal.aborted) return;
    if (buffer) await sound(buffer, signal);
    else if (clip.text) await recite(clip.text, language, volume, speed, signal);
  }
}

async function load(clip, signal) {
  if (!clip?.url) return null;
  try {
    return await audio.decodeAudioData(await (await fetch(clip.url, { signal })).arrayBuffer());
  } catch {
    return null;
  }
}

// A browser with no sound card, or no voice, may never say that it has finished.
function until(seconds, signal, start, stop) {
  return new Promise((done) => {
    start(done);
    setTimeout(done, seconds * 1000);
    signal.addEventListener("abort", () => done(stop()));
  });
}

function sound(buffer, signal) {
  const source = new AudioBufferSourceNode(audio, { buffer });
  source.connect(audio.destination);
  const start = (done) => {
    source.onended = done;
    source.start();
  };
  return until(buffer.duration + 1, signal, start, () => source.stop());
}

function recite(text, lang, volume, rate, signal) {
  if (!window.speechSynthesis) return null;
  // A voice that is not the computer's own would send the words away.
  const voice = speechSynthesis.getVoices().find((v) => v.localService && v.lang.startsWith(lang));
  const start = (done) => {
    const words = new SpeechSynthesisUtterance(text);
    speechSynthesis.speak(Object.assign(words, { voice, lang, volume, rate, onend: done, onerror: done }));
  };
  return until(2 + text.length / 8, signal, start, () => speechSynthesis.cancel());
}
