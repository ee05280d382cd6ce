// A card is a number, 0 for the weakest rank. A swap has a bit for each card that goes face up.
const SIZE_KEY = "vandsim-players";
const byId = (id) => document.getElementById(id);
const keys = [...document.querySelectorAll("[data-card]")];
const slots = [...byId("chosen").children];
const spelt = (cards) => cards.map((card) => DATA.names[card]).join(" ");
const worded = (name, values) => DATA.texts[name].replace(/{(\w+)}/g, (_, key) => values[key]);

// A card that is taken back leaves its slot empty, so a second tap there takes no other.
const chosen = slots.map(() => null);

function isLeft(card, taken, supply) {
  return taken.filter((each) => each === card).length < supply[card];
}

// Hands are numbered in rising order. A large table may have a deck more, and so more hands.
function numbered(supply, cards = [], places = new Map()) {
  if (cards.length === DATA.size) return places.set(String(cards), places.size);
  for (let card = cards[cards.length - 1] ?? 0; card < supply.length; card++) {
    if (isLeft(card, cards, supply)) numbered(supply, [...cards, card], places);
  }
  return places;
}

function lookUp({ values, width, digits }, hand) {
  return values[parseInt(digits.slice(width * hand, width * (hand + 1)), 36)];
}

function face(card) {
  const element = document.createElement("span");
  element.className = "card";
  element.textContent = DATA.names[card];
  return element;
}

function showAnswer(chart, cards) {
  chart.places ??= numbered(chart.supply);
  const hand = chart.places.get(String(cards));
  const [swap, ...ties] = lookUp(chart.swaps, hand);
  const [verdict, gain] = lookUp(chart.verdicts, hand);
  const rate = lookUp(chart.rates, hand);
  const faceUp = (bits) => cards.filter((_, place) => (bits >> place) & 1);
  const tip = spelt(cards.slice(-DATA.faceUp));
  const swaps = ties.map((tie) => spelt(faceUp(tie))).join("; ");
  byId("face-up").replaceChildren(...faceUp(swap).map(face));
  byId("hand").replaceChildren(...faceUp(~swap).map(face));
  byId("size").textContent = chart.players;
  byId("gain").textContent = worded(verdict, { figure: gain, tip });
  byId("rate").textContent = rate ? worded("rate", { figure: rate }) : "";
  byId("ties").textContent = swaps && worded("ties", { swaps });
}

function show() {
  const players = document.querySelector("[name=players]:checked").value;
  const chart = DATA.charts[players];
  chosen.forEach((card, place) => {
    if (!isLeft(card, chosen.slice(0, place), chart.supply)) chosen[place] = null;
  });
  const isFull = !chosen.includes(null);
  for (const part of document.querySelectorAll("[data-players]")) {
    part.hidden = part.dataset.players !== players;
  }
  // The answer for a hand is better than any general tip about the swap, and takes its place.
  for (const part of document.querySelectorAll(".on-swap")) part.hidden = isFull;
  slots.forEach((slot, place) => {
    const card = DATA.names[chosen[place]];
    slot.textContent = card ?? "";
    slot.disabled = !card;
    slot.setAttribute("aria-label", worded(card ? "undo" : "empty", { card }));
  });
  for (const key of keys) {
    key.disabled = isFull || !isLeft(Number(key.dataset.card), chosen, chart.supply);
  }
  byId("answer").hidden = !isFull;
  if (isFull) showAnswer(chart, [...chosen].sort((one, other) => one - other));
}

// A browser may refuse storage to a saved file. The page then only forgets the size.
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

function recallSize() {
  const size = withStorage((storage) => storage.getItem(SIZE_KEY));
  const button = [...document.getElementsByName("players")].find(({ value }) => value === size);
  if (button) button.checked = true;
  show();
}

function onTap(button, edit) {
  button.onclick = () => {
    edit();
    show();
  };
}

slots.forEach((slot, place) => onTap(slot, () => (chosen[place] = null)));
onTap(byId("clear"), () => chosen.fill(null));
for (const key of keys) onTap(key, () => (chosen[chosen.indexOf(null)] = Number(key.dataset.card)));
byId("keys").onclick = () => byId("answer").scrollIntoView({ block: "nearest", behavior: "smooth" });
byId("sizes").onchange = ({ target }) => {
  withStorage((storage) => storage.setItem(SIZE_KEY, target.value));
  show();
};
byId("look-up").hidden = false;
byId("no-scripts").hidden = true;
addEventListener("pageshow", recallSize);
recallSize();
