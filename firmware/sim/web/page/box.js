// The game's stand-in box, and the instruction in full. What they look like is the game's affair.

import { byId, html, svg, unseen, whenChanged, withIcons } from "./draw.js";

function draw({ look, text, parts, name, move, paths }) {
  const picture = paths.length > 0
    && svg("svg", { viewBox: "0 0 64 48" }, paths.map((d) => svg("path", { d })));
  const element = html(move ? "button" : look === "heading" ? "h2" : "div", { class: look },
    withIcons(text), picture, parts.map(draw));
  if (name) {
    for (const child of element.children) child.ariaHidden = true;
    element.title = name;
    if (move) element.ariaLabel = name;
    else element.append(unseen(name));
  }
  if (move) {
    element.classList.add("offered");
    element.dataset.plays = move;
  }
  return element;
}

const shelf = (id) => whenChanged((pieces) => byId(id).replaceChildren(...pieces.map(draw)));
const drawSections = shelf("box");
const drawTray = shelf("turned");

const loadStyle = whenChanged((game) => {
  byId("look").href = `style?game=${game}`;
});

export function drawBox({ box }) {
  byId("box").hidden = !box;
  byId("welcome").hidden = Boolean(box);
  loadStyle(box?.game ?? "");
  drawSections(box?.sections ?? []);
  drawTray(box?.tray ?? []);
}
