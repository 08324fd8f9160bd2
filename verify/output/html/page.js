"use strict";
const byId = (id) => document.getElementById(id);
const lines = JSON.parse(byId("lines").textContent);
const YOURS = 25, BALLS = 64;
let game, timer;

byId("units").addEventListener("change", (event) => {
  for (const unit of ["draws", "marks"]) byId(`plot-${unit}`).hidden = unit !== event.target.value;
});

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

function deal() {
  pause();
  const random = generator(Number(byId("seed").value) | 0);
  const cards = [shuffled(random).slice(0, YOURS), shuffled(random)];
  const squares = cards.map((card, player) => card.map((ball) => {
    const square = document.createElement("span");
    square.textContent = ball;
    square.classList.toggle("idle", player === 1 && cards[0].includes(ball));
    return square;
  }));
  squares.forEach((own, player) => byId(`card${player}`).replaceChildren(...own));
  game = { cards, squares, order: shuffled(random), draws: 0, over: false };
  byId("status").textContent = "No number is drawn yet.";
}

// Your card is full after the last draw, so a game always ends.
function draw() {
  const ball = game.order[game.draws++];
  const player = game.cards[0].includes(ball) ? 0 : 1;
  const squares = game.squares[player];
  document.querySelector(".current")?.classList.remove("current");
  squares[game.cards[player].indexOf(ball)].classList.add("marked", "current");
  const complete = lines[player].filter((line) => line.every((cell) => squares[cell].classList.contains("marked")));
  for (const cell of complete.flat()) squares[cell].classList.add("winning");
  game.over = complete.length > 0;
  const news = game.over ? ["You win.", "The opponent wins."] : ["It is yours.", "It is the opponent's."];
  byId("status").textContent = `Draw ${game.draws} is number ${ball}. ${news[player]}`;
  if (game.over) pause();
}

function pause() {
  timer = clearInterval(timer);
  byId("play").textContent = "Play";
}

function onClick(id, action) {
  byId(id).addEventListener("click", () => {
    const playing = Boolean(timer);
    if (game.over) deal();
    pause();
    action(playing);
  });
}

onClick("play", (playing) => {
  if (playing) return;
  timer = setInterval(draw, 300);
  byId("play").textContent = "Pause";
});
onClick("step", draw);
onClick("finish", () => { while (!game.over) draw(); });
onClick("deal", () => { byId("seed").value = Math.floor(Number(byId("seed").value)) + 1; deal(); });
byId("seed").addEventListener("change", deal);
deal();
