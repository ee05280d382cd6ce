// A card is one letter, a for the weakest rank, so sorted letters name a hand in ANSWERS.
const byId = (id) => document.getElementById(id);
const keys = [...document.querySelectorAll("[data-card]")];
const names = Object.fromEntries(keys.map((key) => [key.dataset.card, key.textContent]));
const spelt = (cards) => [...cards].map((card) => names[card]).join(" ");
const chosen = [];

function face(tag, card) {
  const element = document.createElement(tag);
  element.className = "card";
  element.textContent = names[card] ?? "";
  return element;
}

function slot(_, place) {
  const button = face("button", chosen[place]);
  button.disabled = place >= chosen.length;
  button.ariaLabel = button.disabled ? "No card yet" : `Take back ${button.textContent}`;
  button.onclick = () => change(() => chosen.splice(place, 1));
  return button;
}

function showAnswer(cards) {
  const [faceUp, rate, gain, ties] = ANSWERS[cards].split("|");
  const hand = [...faceUp].reduce((left, card) => left.replace(card, ""), cards);
  const tip = spelt(cards.slice(-faceUp.length));
  byId("face-up").replaceChildren(...[...faceUp].map((card) => face("span", card)));
  byId("hand").replaceChildren(...[...hand].map((card) => face("span", card)));
  byId("rate").textContent = rate;
  byId("gain").textContent = gain
    ? `The gain over the usual tip, ${tip} face up, is ${gain} games in 100.`
    : "This is the usual tip.";
  byId("ties").textContent = ties && `About as good face up: ${ties.split(" ").map(spelt).join("; ")}.`;
}

function change(edit) {
  edit();
  const full = chosen.length === SIZE;
  byId("chosen").replaceChildren(...Array.from({ length: SIZE }, slot));
  for (const key of keys) {
    const taken = chosen.filter((card) => card === key.dataset.card).length;
    key.disabled = full || taken >= SUPPLY[key.dataset.card];
  }
  byId("answer").hidden = !full;
  if (full) {
    showAnswer([...chosen].sort().join(""));
    byId("answer").scrollIntoView({ block: "nearest" });
  }
}

for (const key of keys) key.onclick = () => change(() => chosen.push(key.dataset.card));
byId("clear").onclick = () => change(() => chosen.splice(0));
change(() => {});
