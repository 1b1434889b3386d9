// The display, the dial, the keys and the dice.

import { byId, html, icon, iconNamed, svg, unheard, whenChanged, withIcons } from "./draw.js";

const KEYS = ["1", "2", "3", "4", "5", "6", "back", "menu", "ok"];
const CAPS = { back: "back", menu: "menu" };
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];
const [WIDTH, HEIGHT] = [128, 64];
const LIT = [190, 236, 255, 255];
const calm = matchMedia("(prefers-reduced-motion: reduce)");

export function buildKeys(press) {
  for (const key of KEYS) {
    const cap = unheard("cap", key in CAPS ? iconNamed(CAPS[key]) : key);
    const button = html("button", { "data-key": key }, cap, unheard("label"));
    button.addEventListener("click", () => press(key));
    byId("keys").append(button);
  }
}

export function showPress(key) {
  document.querySelector(`[data-key="${key}"]`).animate([{ translate: "0 3px" }, {}], 160);
}

const drawDisplay = whenChanged((frame, name) => {
  const bytes = atob(frame);
  const image = new ImageData(WIDTH, HEIGHT);
  for (let pixel = 0; bytes && pixel < WIDTH * HEIGHT; pixel++) {
    const [x, y] = [pixel % WIDTH, Math.floor(pixel / WIDTH)];
    if ((bytes.charCodeAt((y >> 3) * WIDTH + x) >> (y & 7)) & 1) image.data.set(LIT, pixel * 4);
  }
  byId("display").getContext("2d").putImageData(image, 0, 0);
  byId("display").setAttribute("aria-label", name);
});

const drawKeys = whenChanged((keys, words) => {
  for (const button of byId("keys").children) {
    const { key } = button.dataset;
    const { label = "", name = "", move = null } = keys[key] ?? {};
    const cap = words[`key-${key}`] ?? key;
    button.lastChild.replaceChildren(...withIcons(label === key ? "" : label));
    button.setAttribute("aria-label", name && name !== cap ? `${cap}, ${name}` : cap);
    button.classList.toggle("idle", !(key in keys));
    button.dataset.move = move ?? "";
  }
});

const drawDial = whenChanged((icons) => {
  const notches = [0, 1, 2, 3, 4, 5].map((notch) => {
    const turn = (notch * Math.PI) / 3;
    const [x, y] = [52 * Math.sin(turn), -52 * Math.cos(turn)];
    return icons
      ? icon(icons[notch], { x: x - 9, y: y - 9, width: 18, height: 18 })
      : svg("circle", { cx: x, cy: y, r: notch ? 3.5 : 6 });
  });
  byId("notches").replaceChildren(...notches);
});

const point = whenChanged((angle, name) => {
  byId("hand").style.rotate = `${angle}deg`;
  byId("belfry").setAttribute("aria-label", name.replace("{angle}", Math.round(angle)));
});

const flourish = whenChanged((gesture) => {
  for (const swinging of byId("pointer").getAnimations()) swinging.cancel();
  if (!gesture.length || calm.matches) return;
  const rotate = [0, ...gesture, 0].map((degrees) => `${degrees}deg`);
  byId("pointer").animate({ rotate }, 200 * rotate.length);
});

const drawDice = whenChanged((faces) => {
  const pips = (face) =>
    [...PIPS[face]].map((at) =>
      svg("circle", { cx: 11 + 9 * (at % 3), cy: 11 + 9 * Math.floor(at / 3), r: 3.6 }));
  const dice = faces.map((face) => svg("svg", { class: "die", viewBox: "0 0 40 40" }, pips(face)));
  byId("dice").replaceChildren(...dice);
  byId("thrown").replaceChildren(faces.join(", "));
});

export function drawTower({ frame, screen, keys, hand, dice, dial, words }) {
  drawDisplay(frame, screen.length ? `${words.display}: ${screen.join(". ")}` : words.dark);
  drawKeys(keys, words);
  drawDial(dial);
  point(hand.angle, words.points);
  flourish(hand.gesture, hand.count);
  drawDice(dice.faces, dice.throws);
  byId("throw").classList.toggle("awaited", dice.awaited);
}
