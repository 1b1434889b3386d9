// The page keeps nothing: it draws the scene that the tower sends, and sends back what is done.

import { buildSkyline, drawBox } from "./box.js";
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

const press = (key) => ask({ press: key });
const throwDice = () => ask({ throw: true });

function onKey(event) {
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const typed = event.key.toLowerCase();
  const control = event.target.closest("button, input, select");
  if (control?.tagName === "SELECT" || (control && ["enter", " "].includes(typed))) return;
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
  for (const touch of ["click", "keydown"]) addEventListener(touch, wake, { capture: true });
  addEventListener("keydown", onKey);
  // After a click, Enter is OK again, and does not press the same thing twice.
  addEventListener("click", (event) => event.detail && event.target.closest("button")?.blur());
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
  byId("language").value = language;
});

const drawPlugs = whenChanged((plugged) => {
  for (const input of all("[data-part]")) input.checked = plugged[input.dataset.part];
  byId("keys").classList.toggle("unplugged", !plugged.keys);
});

function draw(scene) {
  drawWords(scene.words, scene.language, scene.languages);
  drawPlugs(scene.plugged);
  drawTower(scene);
  drawBox(scene);
  follow(scene.said, (heard) => ask({ heard }));
  document.body.dataset.inputs = scene.inputs;
}

async function watch() {
  for (let version = ""; ; ) {
    const scene = await fetch(`state?after=${version}`).then((reply) => reply.json()).catch(() => null);
    byId("gone").hidden = Boolean(scene);
    version = scene?.version ?? "";
    if (scene) draw(scene);
    else await new Promise((done) => setTimeout(done, 1000));
  }
}

await loadIcons();
buildKeys(press);
buildSkyline();
listen();
watch();
