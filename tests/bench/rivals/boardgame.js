// The same table in boardgame.io: a checked move, hidden tokens kept from players, undo off, and nothing stored.
const { ActivePlayers, INVALID_MOVE } = require("boardgame.io/core");
const { Server } = require("boardgame.io/server");

const [port, tokens, side] = process.argv.slice(2).map(Number);
const GM = "0";

const token = (number) => ({ name: `Token ${number}`, x: 0.5, y: 0.5, hidden: number % 10 === 9 });

const game = {
  name: "table",
  disableUndo: true,
  setup: () => ({ tokens: Object.fromEntries(Array.from({ length: tokens }, (_, at) => [`t${at}`, token(at)])) }),
  turn: { activePlayers: ActivePlayers.ALL },
  moves: {
    move: ({ G }, id, x, y) => {
      if (!G.tokens[id] || !(x >= 0 && x <= side && y >= 0 && y <= side)) return INVALID_MOVE;
      Object.assign(G.tokens[id], { x, y });
    },
  },
  playerView: ({ G, playerID }) =>
    playerID === GM ? G : { tokens: Object.fromEntries(Object.entries(G.tokens).filter(([, it]) => !it.hidden)) },
};

Server({ games: [game], origins: [] }).run({ port: { port, host: "127.0.0.1" } }, () => console.log("It is ready"));
