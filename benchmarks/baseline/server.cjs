// A minimal classroom 99 on boardgame.io: in memory, undo off, private hands, automatic draws.

const { INVALID_MOVE } = require("boardgame.io/core");
const { Server } = require("boardgame.io/server");

const AMOUNTS = { A: 1, 2: 2, 3: 3, 4: 4, 5: 5, 6: 6, 7: 7, 8: 8, 9: 0, 10: -10, J: 10, Q: 10, K: 10 };
const DECK = Object.keys(AMOUNTS).flatMap((rank) => [..."CDHS"].map((suit) => rank + suit));

const after = (count, card) => Math.max(0, count + AMOUNTS[card.slice(0, -1)]);

function deal(random) {
  const pile = random.Shuffle(DECK);
  const hands = [0, 1, 2, 3].map(() => pile.splice(0, 3));
  const top = pile.pop();
  return { hands, pile, discards: [top], count: after(0, top), out: [], call: null };
}

function play({ G, playerID, random }, card, call) {
  const hand = G.hands[playerID];
  if (!hand.includes(card) || after(G.count, card) > 99) return INVALID_MOVE;
  hand.splice(hand.indexOf(card), 1);
  G.discards.push(card);
  G.count = after(G.count, card);
  G.call = call;
  if (!G.pile.length) G.pile = random.Shuffle(G.discards.splice(0, G.discards.length - 1));
  hand.push(G.pile.pop());
}

function stuck({ G, playerID, random }) {
  if (G.hands[playerID].some((card) => after(G.count, card) <= 99)) return INVALID_MOVE;
  if (G.out.length === 2) return deal(random);
  G.out.push(Number(playerID));
}

function next({ G, ctx }) {
  let seat = ctx.playOrderPos;
  do seat = (seat + 1) % 4;
  while (G.out.includes(seat));
  return seat;
}

const game = {
  name: "nn",
  disableUndo: true,
  setup: ({ random }) => deal(random),
  moves: { play: { move: play, client: false }, stuck: { move: stuck, client: false } },
  turn: { maxMoves: 1, order: { first: () => 0, next } },
  playerView: ({ G, playerID }) => ({
    count: G.count,
    top: G.discards[G.discards.length - 1],
    call: G.call,
    out: G.out,
    cards: G.hands.map((hand) => hand.length),
    hand: G.hands[playerID],
  }),
};

const server = Server({ games: [game], origins: false });
const listen = server.app.listen;
server.app.listen = (port, ready) => listen(port, "127.0.0.1", ready);
server.run(Number(process.argv[2]), () => console.log("ready"));
