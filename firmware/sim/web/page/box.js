// The stand-in box: the town, the players' houses, and the photos that have been turned over.

import {
  byId, classes, html, iconNamed, svg, unheard, unseen, whenChanged, withIcons,
} from "./draw.js";

// Each building's outline in 64 by 48, and the corners of its windows.
const BUILDINGS = [
  ["M20 48V34h-4l16-13 16 13h-4v14z", [30, 36]],
  ["M14 48V33h-4l10-12h18v-6h5v6h1l10 12h-4v15z", [20, 36, 40, 36]],
  ["M22 48l4-24-10-9 4-4 12 9 12-13 4 4-10 13 4 24zM28 17l-9-11 4-3 10 12z", [30, 30, 30, 40]],
  ["M10 48V30L20 16l10 14h4l10-14 10 14v18z", [18, 32, 42, 32, 30, 39]],
  ["M14 48V22L22 4l8 18v6h14l8 10v10z", [20, 22, 20, 34, 38, 37]],
  ["M8 48V30l12-8v8l12-8v8l10-7V6h7v24h7v18z", [14, 36, 25, 36, 36, 36, 47, 36]],
  ["M23 48l4-30h-4v-3h4V9l5-7 5 7v6h4v3h-4l4 30z", [30, 9, 30, 24, 30, 37]],
  ["M6 48V30h12a14 14 0 0 1 19-13l11-9 3 4-9 9a14 14 0 0 1 4 9h12v18z", [12, 36, 30, 24, 30, 36, 48, 36]],
  ["M6 48v-4h4V24H5L32 8l27 16h-5v20h4v4z", [30, 15, 16, 31, 25, 31, 35, 31, 44, 31]],
  ["M8 48V20L15 6l7 14v5l10-10 10 10v-5l7-14 7 14v28z", [13, 22, 47, 22, 30, 25, 13, 35, 30, 36, 47, 35]],
  ["M4 48V28l6-9h12v-5L32 1l10 13v5h12l6 9v20z", [30, 14, 12, 28, 30, 26, 48, 28, 12, 38, 21, 38, 39, 38, 48, 38]],
  ["M3 48V14h4v4h4v-4h4v14h9V12l8-11 8 11v16h9V14h4v4h4v-4h4v34z", [30, 14, 7, 24, 53, 24, 30, 25, 7, 36, 20, 36, 40, 36, 53, 36]],
];

function building(value) {
  const [outline, corners] = BUILDINGS[value - 1];
  const windows = corners.map((at, i) => (i % 2 ? `${at}h4v6h-4z` : `M${at} `)).join("");
  return svg("svg", { class: "building", viewBox: "0 0 64 48", "aria-hidden": true },
    svg("path", { d: outline }), svg("path", { class: "lit", d: windows }));
}

const pile = ({ value, left, hides, bonus, offered, weather, name }) =>
  html("li", { class: classes({ card: true, offered, empty: !left, [weather]: weather }), "data-value": value, title: name },
    unseen(name),
    unheard("value", String(value)),
    bonus && unheard("bonus", withIcons(bonus)),
    building(value),
    unheard("hides", withIcons(hides)),
    unheard("left", `×${left}`));

const heldCard = ({ value, count, offered, name }) =>
  html("li", { class: classes({ card: true, held: true, offered }), "data-value": value },
    unseen(name), unheard("value", String(value)), count > 1 && unheard("left", `×${count}`));

function house(house, words) {
  const status = ["won", "turn", "away"].find((flag) => house[flag]);
  const slots = Array.from({ length: house.to_go }, () => html("i", {}));
  return html("li", { class: `house ${house.creature} ${status ?? ""}` },
    html("h3", {}, unheard("emblem", withIcons(house.emblem)), house.name, " ",
      html("small", {}, words[status] ?? "")),
    unseen(house.holds),
    unheard("caught", withIcons(house.ghosts), slots),
    unheard("tokens", withIcons(house.tokens),
      html("span", { class: classes({ token: true, spent: !house.reroll }) }, iconNamed("reroll"))),
    html("ul", {}, house.cards.map(heldCard)));
}

const photo = ({ card, corner, shows, caption, name, waits }) =>
  html("li", { class: classes({ photo: true, waits }), "data-card": card },
    unseen(name),
    unheard("value", withIcons(corner)),
    unheard("shows", withIcons(shows)),
    unheard("caption", caption));

const stock = ({ icon, text, note }) =>
  html("li", {}, unheard("", withIcons(icon)), html("span", {}, text, " ", html("small", {}, note ?? "")));

const list = (id, draw) =>
  whenChanged((items, words) => byId(id).replaceChildren(...items.map((item) => draw(item, words))));

const drawTown = list("town", pile);
const drawStock = list("stock", stock);
const drawHouses = list("houses", house);
const drawPhotos = list("photos", photo);

export function buildSkyline() {
  byId("skyline").append(...[2, 5, 10, 12, 7, 3].map(building));
}

export function drawBox({ box, words }) {
  byId("box").hidden = !box;
  byId("welcome").hidden = Boolean(box);
  drawPhotos(box?.photos ?? []);
  byId("look").hidden = !box?.photos.some((photo) => photo.waits);
  if (!box) return;
  drawTown(box.town);
  drawStock(box.stock);
  drawHouses(box.houses, words);
  byId("night").textContent = box.night;
}
