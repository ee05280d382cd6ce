// Shows each text field of cards as cards, which the keypad adds to and a tap takes away.
"use strict";

const form = document.querySelector("form.picker");
const keypad = form.querySelector(".keypad");
const keys = new Map([...keypad.querySelectorAll("[data-card]")].map((key) => [key.dataset.card, key]));
let active = null;

const field = (slot) => slot.querySelector("input");
const cardsIn = (slot) => field(slot).value.split(/\s+/).filter(Boolean);
const isFull = (slot) => cardsIn(slot).length >= Number(slot.dataset.size);

function button(kind, label, onTap) {
  const made = Object.assign(document.createElement("button"), { type: "button", className: kind });
  made.setAttribute("aria-label", label);
  made.addEventListener("click", onTap);
  return made;
}

function cardButton(slot, card, place) {
  const key = keys.get(card);
  const face = key?.querySelector("template")?.content.firstElementChild.cloneNode(true);
  const words = face?.getAttribute("aria-label") ?? key?.textContent ?? card;
  const made = button(face ? "" : "word", keypad.dataset.remove.replace("{card}", () => words), () => {
    put(slot, cardsIn(slot).filter((_, other) => other !== place));
    activate(slot, true);
  });
  made.append(face ?? words);
  return made;
}

function draw(slot) {
  const cards = cardsIn(slot);
  const row = slot.querySelector(".row");
  const label = keypad.dataset.add.replace("{place}", slot.querySelector("label span").textContent);
  row.replaceChildren(...cards.map((card, place) => cardButton(slot, card, place)));
  const spaces = slot.dataset.size ? slot.dataset.size - cards.length : 1;
  for (let space = 0; space < spaces; space++) {
    row.append(button("space", label, () => activate(slot, true)));
    if (space) row.lastChild.tabIndex = -1;
  }
}

function put(slot, cards) {
  field(slot).value = cards.join(" ");
  draw(slot);
}

function activate(slot, takesFocus) {
  active?.classList.remove("active");
  active = slot;
  keypad.hidden = !slot;
  if (!slot) return;
  slot.classList.add("active");
  if (takesFocus) keypad.querySelector(".ranks:not([hidden]) button").focus({ preventScroll: true });
  slot.scrollIntoView({ block: "nearest" });
}

function close() {
  const slot = active;
  activate(null);
  slot?.querySelector(".row > :last-child").focus();
}

function add(key) {
  const alone = (card) => "alone" in (keys.get(card)?.dataset ?? {});
  const kept = alone(key.dataset.card) ? [] : cardsIn(active).filter((card) => !alone(card));
  put(active, [...(isFull(active) ? kept.slice(0, -1) : kept), key.dataset.card]);
  activate(active);
}

function chooseSuit(chosen) {
  for (const each of keypad.querySelectorAll("[data-suit]")) each.setAttribute("aria-pressed", each === chosen);
  for (const ranks of keypad.querySelectorAll(".ranks")) ranks.hidden = ranks.dataset.ofSuit !== chosen.dataset.suit;
}

for (const slot of form.querySelectorAll(".slot")) {
  field(slot).hidden = true;
  slot.append(Object.assign(document.createElement("div"), { className: "row" }));
  slot.querySelector(".row").setAttribute("aria-live", "polite");
  draw(slot);
}
keypad.addEventListener("click", (event) => {
  const key = event.target.closest("button");
  if (key?.dataset.card) add(key);
  else if (key?.dataset.suit) chooseSuit(key);
  else if (key && "close" in key.dataset) close();
});
form.addEventListener("keydown", (event) => event.key === "Escape" && close());
form.addEventListener("focusin", (event) => event.target.matches("input, select") && activate(null));
form.addEventListener("formdata", ({ formData }) => {
  for (const [name, value] of [...formData]) if (!value && name !== "cards") formData.delete(name);
});
activate(form.querySelector("[data-first]"));
