// Elements and icons. Text only ever becomes a text node, whoever wrote it.

export const byId = (id) => document.getElementById(id);

const SVG = "http://www.w3.org/2000/svg";
const icons = new Map();

// A game brings its own, so there may be more later.
export async function loadIcons(count) {
  if (count === icons.size) return;
  const loaded = await (await fetch("icons")).json();
  icons.clear();
  for (const [character, icon] of Object.entries(loaded)) icons.set(character, icon);
}

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.flat().filter((child) => child !== false && child !== ""));
  return element;
}

export const html = (tag, attributes, ...children) =>
  fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS(SVG, tag), attributes, children);

// For a screen reader alone, and for the eye alone.
export const unseen = (text) => html("span", { class: "unseen" }, text);
export const unheard = (name, ...children) =>
  html("span", { class: name, "aria-hidden": true }, ...children);

export function icon(character, attributes = {}) {
  const [name, width, d] = icons.get(character);
  const viewBox = `${(width - 9) / 2} -0.5 9 9`;
  return svg("svg", { class: `icon ${name}`, viewBox, ...attributes }, svg("path", { d }));
}

export const iconNamed = (name) => icon([...icons].find(([, [known]]) => known === name)[0]);

// The tower's text, in which an icon is a character.
export const withIcons = (text) =>
  text.split(/([\uE000-\uF8FF])/).map((part) => (icons.has(part) ? icon(part) : part));

// Draw again only what has changed, so that focus, animations and a screen reader keep their place.
export function whenChanged(draw) {
  let last;
  return (...values) => {
    const now = JSON.stringify(values);
    if (now !== last) draw(...values);
    last = now;
  };
}
