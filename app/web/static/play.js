// Tapping cards narrows the list of legal moves, which the server has made, to those that use them.
"use strict";

const MOST_LISTED = 4;
const cards = [...document.querySelectorAll(".mine [data-card]")];
const moves = [...document.querySelectorAll(".moves button")];
const why = document.querySelector(".why");

const cardsOf = (move) => move.dataset.cards.split(" ").filter(Boolean);
const times = (card, list) => list.filter((each) => each === card).length;
const isChosen = (card) => card.getAttribute("aria-pressed") === "true";
const chosen = () => cards.filter(isChosen).map((card) => card.dataset.card);
const movesWith = (names) =>
  moves.filter((move) => names.every((name) => times(name, names) <= times(name, cardsOf(move))));

function show(message = "") {
  const names = chosen();
  let shown = movesWith(names);
  if (shown.length > MOST_LISTED) {
    const exact = shown.filter((move) => cardsOf(move).length === names.length);
    message ||= names.length && exact.length ? "" : why.dataset.tap;
    shown = exact;
  }
  for (const move of moves) move.hidden = !shown.includes(move);
  why.textContent = message;
}

function tap(card) {
  if ("refusal" in card.dataset) return show(card.dataset.refusal);
  card.setAttribute("aria-pressed", !isChosen(card));
  if (!movesWith(chosen()).length) for (const each of cards) each.setAttribute("aria-pressed", each === card);
  show();
}

if (why) {
  for (const card of cards) card.addEventListener("click", () => tap(card));
  show();
}

document.querySelector(".game form").scrollIntoView({ block: "nearest" });

const coached = document.querySelector("[data-think]");
if (coached) fetch(coached.dataset.think, { method: "POST" }).catch(() => null);
