// The page keeps nothing: it draws the scene that the tower sends, and sends back what is done.

import { drawBox } from "./box.js";
import { byId, html, loadIcons, whenChanged } from "./draw.js";
import { buildKeys, drawTower, showPress } from "./tower.js";
import { follow, hush, wake } from "./voice.js";

const KEYBOARD = { b: "back", backspace: "back", m: "menu", o: "ok", enter: "ok", " ": "ok" };
const all = (selector) => document.querySelectorAll(selector);

// One after another, so that presses arrive in their order.
let sending = Promise.resolve();
function ask(request) {
  const how = { method: "POST", headers: { "Content-Type": "application/json" } };
  sending = sending.then(() => fetch("do", { ...how, body: JSON.stringify(request) })).catch(() => {});
}

// Of several tabs, the last to be touched is the one that speaks.
const TAB = crypto.getRandomValues(new Uint32Array(1))[0];
let speaker = null;
function touched() {
  wake();
  if (speaker !== TAB) ask({ speaker: TAB });
}

const press = (key) => ask({ press: key });
const throwDice = () => ask({ throw: true });

function onKey(event) {
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const typed = event.key.toLowerCase();
  // Whoever has come to a control by Tab works it in the usual way.
  if (typed === "enter" && event.target.closest("button")) return;
  if (typed === " " && event.target.closest("button, input, select")) return;
  // By its place too, since a French keyboard needs Shift for a digit.
  const digit = /^[1-6]$/.exec(typed)?.[0] ?? /^Digit([1-6])$/.exec(event.code)?.[1];
  const key = digit ?? KEYBOARD[typed];
  if (key) {
    showPress(key);
    press(key);
  } else if (typed === "d") {
    throwDice();
  } else {
    return;
  }
  event.preventDefault();
}

function listen() {
  for (const touch of ["click", "keydown"]) addEventListener(touch, touched, { capture: true });
  addEventListener("keydown", onKey);
  // After a click, Enter and Space are OK again, and do not work the same control twice.
  let byPointer = false;
  addEventListener("pointerdown", () => { byPointer = true; });
  addEventListener("keydown", () => { byPointer = false; });
  addEventListener("change", ({ target }) => byPointer && target.blur());
  addEventListener("click", ({ target, detail }) => {
    const button = target.closest("button");
    if (detail) button?.blur();
    if (button?.dataset.plays) ask({ play: button.dataset.plays });
  });
  byId("throw").addEventListener("click", throwDice);
  byId("language").addEventListener("change", ({ target }) => ask({ language: target.value }));
  byId("sound").checked = localStorage.sound !== "off";
  byId("sound").addEventListener("change", ({ target }) => {
    localStorage.sound = target.checked ? "on" : "off";
    hush();
  });
  for (const input of all("[data-part]")) {
    input.addEventListener("change", () => ask({ part: input.dataset.part, plugged: input.checked }));
  }
}

const drawWords = whenChanged((words, language, languages) => {
  document.documentElement.lang = language;
  for (const element of all("[data-words]")) element.textContent = words[element.dataset.words];
  for (const element of all("[data-label]")) element.ariaLabel = words[element.dataset.label];
  const options = Object.entries(languages).map(([lang, name]) => html("option", { value: lang, lang }, name));
  byId("language").replaceChildren(...options);
});

// Also when the tower is back, since it may not have heard of the last change.
const drawControls = whenChanged((plugged, chosen) => {
  for (const input of all("[data-part]")) input.checked = plugged[input.dataset.part];
  byId("keys").classList.toggle("unplugged", !plugged.keys);
  byId("no-keys").hidden = plugged.keys;
  byId("language").value = chosen;
});

function draw(scene, outages) {
  drawWords(scene.words, scene.language, scene.languages);
  drawControls(scene.plugged, scene.chosen, scene.language, outages);
  drawTower(scene);
  drawBox(scene);
  ({ speaker } = scene);
  follow(scene.said, (speaker ?? TAB) === TAB, (heard) => ask({ heard }));
  document.body.dataset.inputs = scene.inputs;
}

async function watch() {
  for (let version = "", outages = 0; ; ) {
    const scene = await fetch(`state?after=${version}`).then((reply) => reply.json()).catch(() => null);
    byId("gone").hidden = Boolean(scene);
    version = scene?.version ?? "";
    if (scene) {
      await loadIcons(scene.icons).catch(() => {});
      draw(scene, outages);
    } else {
      outages++;
      await new Promise((done) => setTimeout(done, 1000));
    }
  }
}

await loadIcons();
buildKeys(press);
listen();
watch();
