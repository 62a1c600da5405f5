// Joins a Ledgehop server and plays: runs right, and jumps or turns round when it is stuck.
//
// usage: node bot.mjs [HOST:PORT] [SECONDS]      (npm install zeromq @msgpack/msgpack)

import process from "node:process";
import { decode, encode } from "@msgpack/msgpack";
import { Request } from "zeromq";

/** @typedef {{port: number, token: string, player: number}} Welcome */
/** @typedef {{world: {players: {id: number, x: number, vx: number}[]}}} State */

/** @param {string} address */
function connect(address) {
  const socket = new Request({ linger: 0, receiveTimeout: 3000 });
  socket.connect(`tcp://${address}`);
  return socket;
}

/** @param {string} message @returns {never} */
function fail(message) {
  console.error(message);
  process.exit(1);
}

/** @param {Request} socket @param {object} request @returns {Promise<unknown>} */
async function ask(socket, request) {
  await socket.send(encode(request));
  const [bytes] = await socket.receive().catch(() => fail("no answer; is the server running?"));
  const reply = /** @type {{type: string, message: string}} */ (decode(bytes));
  return reply.type === "error" ? fail(reply.message) : reply;
}

const [lobby = "127.0.0.1:7400", seconds = "10"] = process.argv.slice(2);
const join = { type: "join", protocol: 1, name: "JavaScript", game: "platformer" };
const { port, token, player } = /** @type {Welcome} */ (await ask(connect(lobby), join));
const seat = connect(lobby.replace(/\d+$/, String(port)));
await ask(seat, { type: "chat", token, text: "Hello from JavaScript" });

let [way, stuck, least, most] = ["right", 0, Infinity, -Infinity];
// Each reply comes after the tick that applied the input.
for (let tick = 0; tick < Number(seconds) * 60; tick++) {
  const buttons = stuck ? [way, "up"] : [way];
  const state = /** @type {State} */ (await ask(seat, { type: "input", token, buttons }));
  const me = state.world.players.find(({ id }) => id === player);
  if (!me) continue;
  least = Math.min(least, me.x);
  most = Math.max(most, me.x);
  stuck = me.vx === 0 ? stuck + 1 : 0;
  if (stuck > 60) {
    way = way === "right" ? "left" : "right";
    stuck = 0;
  }
}
await ask(seat, { type: "leave", token });
console.log(`covered ${Math.max(most - least, 0).toFixed(1)} tiles`);
