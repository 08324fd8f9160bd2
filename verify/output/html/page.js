"use strict";
const byId = (id) => document.getElementById(id);
const lines = JSON.parse(byId("lines").textContent);
const YOU = 0, OPPONENT = 1;
const SIDES = [5, 8], YOUR_BALLS = 25, BALLS = 64;
const SEEDS = 2 ** 32;
const MILLISECONDS_PER_DRAW = 300;

let game;  // null while the seed box holds no seed
let lastSeed = 0;
let timer = null;
let seedJustTyped = false;

function showChosenChart() {
  const chosen = document.querySelector("#units :checked").value;
  for (const unit of ["draws", "marks"]) byId(`plot-${unit}`).hidden = unit !== chosen;
}

// Mulberry32: a seed gives the same game in every browser.
function generator(state) {
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let t = Math.imul(state ^ (state >>> 15), 1 | state);
    t = (t + Math.imul(t ^ (t >>> 7), 61 | t)) ^ t;
    return ((t ^ (t >>> 14)) >>> 0) / 2 ** 32;
  };
}

function shuffled(random) {
  const balls = Array.from({ length: BALLS }, (_, i) => i + 1);
  for (let i = BALLS - 1; i > 0; i--) {
    const j = Math.floor(random() * (i + 1));
    [balls[i], balls[j]] = [balls[j], balls[i]];
  }
  return balls;
}

// A class shows the state, and words say it to a screen reader.
function setState(cell, state, words) {
  cell.classList.add(state);
  cell.lastChild.textContent += `, ${words}`;
}

function layOut(card, player) {
  const body = byId(`card${player}`);
  body.replaceChildren();
  return card.map((ball, place) => {
    if (place % SIDES[player] === 0) body.insertRow();
    const cell = Object.assign(document.createElement("span"), { className: "cell" });
    cell.append(ball, Object.assign(document.createElement("span"), { className: "unseen" }));
    body.lastChild.insertCell().append(cell);
    return cell;
  });
}

function report(news) {
  byId("status").textContent = news;
  for (const id of ["play", "step", "finish"]) byId(id).classList.toggle("spent", !game || game.over);
}

// Deals the game whose seed is in the box, so that the two never differ.
function deal() {
  pause();
  const typed = byId("seed").value.trim();
  const valid = /^\d+$/.test(typed) && Number(typed) < SEEDS;
  byId("seed").setAttribute("aria-invalid", !valid);
  if (!valid) {
    game = null;
    report(typed ? `The seed must be a whole number from 0 to ${SEEDS - 1}.` : "Type a seed, or press New game.");
    return;
  }
  lastSeed = Number(typed);
  const random = generator(lastSeed);
  const cards = [shuffled(random).slice(0, YOUR_BALLS), shuffled(random)];
  const cells = cards.map(layOut);
  for (const ball of cards[YOU]) setState(cells[OPPONENT][cards[OPPONENT].indexOf(ball)], "idle", "yours");
  game = { cards, cells, order: shuffled(random), draws: 0, over: false };
  report(`Game ${lastSeed} is dealt. No number is drawn yet.`);
}

// Your card is full after the last draw, so a game always ends.
function draw() {
  const ball = game.order[game.draws++];
  const player = game.cards[YOU].includes(ball) ? YOU : OPPONENT;
  const cells = game.cells[player], drawn = cells[game.cards[player].indexOf(ball)];
  document.querySelector(".card .current")?.classList.remove("current");
  drawn.classList.add("current");
  setState(drawn, "marked", "marked");

  const isMarked = (place) => cells[place].classList.contains("marked");
  const winning = new Set(lines[player].filter((line) => line.every(isMarked)).flat());
  for (const place of winning) setState(cells[place], "winning", "in the winning line");
  game.over = winning.size > 0;
  if (game.over) pause();
  const news = game.over ? ["You win.", "The opponent wins."] : ["It is yours.", "It is the opponent's."];
  report(`Draw ${game.draws} is number ${ball}. ${news[player]}`);
}

function pause() {
  clearInterval(timer);
  timer = null;
  byId("play").textContent = "Play";
}

function playOrPause() {
  if (timer !== null) return pause();
  timer = setInterval(draw, MILLISECONDS_PER_DRAW);
  byId("play").textContent = "Pause";
}

// A seed that was just typed is the new game. Otherwise the next seed is, also if the box is empty.
function newGame() {
  const keepsBox = game ? seedJustTyped && game.draws === 0 : byId("seed").value.trim() !== "";
  if (!keepsBox) byId("seed").value = (lastSeed + 1) % SEEDS;
  seedJustTyped = false;
  deal();
}

// A press brings the boards into view. A finished game stays on them until a new one is dealt.
function onPress(id, action) {
  byId(id).addEventListener("click", () => {
    if (!game || game.over) return;
    byId("game").scrollIntoView({ block: "nearest" });
    action();
  });
}

onPress("play", playOrPause);
onPress("step", () => { pause(); draw(); });
onPress("finish", () => { while (!game.over) draw(); });
byId("deal").addEventListener("click", newGame);
byId("seed").addEventListener("input", () => { seedJustTyped = true; deal(); });
byId("units").addEventListener("change", showChosenChart);

// On Back, a browser may fill the form in again after this script has run.
addEventListener("pageshow", () => {
  showChosenChart();
  if (byId("seed").value !== String(lastSeed)) deal();
});
deal();
