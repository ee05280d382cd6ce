// What every page does: showing that an answer is on its way, and following work in the background.
"use strict";

const POLL_MS = 500;
const PATIENCE_MS = 250;
const working = document.querySelector(".working");
const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));

let waiting;
addEventListener("submit", () => {
  waiting = setTimeout(() => (working.hidden = false), PATIENCE_MS);
});
addEventListener("pagehide", () => {
  clearTimeout(waiting);
  working.hidden = true;
});

// The address answers with news for the element until the work is over, and then with nothing.
async function follow(element) {
  for (;;) {
    await pause(POLL_MS);
    const answer = await fetch(element.dataset.until).catch(() => null);
    if (!answer) continue;
    if (answer.status === 202) continue;
    if (answer.status !== 200) break;
    element.innerHTML = await answer.text();
  }
  if ("reloads" in element.dataset) location.reload();
  else element.remove();
}

// The element is filled from a page that is slow to make. Until then it links to that page.
async function load(element) {
  const answer = await fetch(element.dataset.load);
  const page = new DOMParser().parseFromString(await answer.text(), "text/html");
  element.replaceChildren(page.querySelector("[data-content], .fault"));
}

document.querySelectorAll("[data-until]").forEach(follow);
document.querySelectorAll("[data-load]").forEach(load);

// A reload goes back to where the page was, although the part that it is about may have grown.
if (location.hash) history.scrollRestoration = "manual";
addEventListener("load", () => document.querySelector(":target")?.scrollIntoView());
