// Plays with msgpackr's defaults. usage: node client.mjs PORT
// It prints the room's id as a double holds it, runs right until someone says "stop", and leaves.

import process from "node:process";
import { pack, unpack } from "msgpackr";
import { Request } from "zeromq";

/** @param {string | number} port */
function connect(port) {
  const socket = new Request({ linger: 0, receiveTimeout: 30_000 });
  socket.connect(`tcp://127.0.0.1:${port}`);
  return socket;
}

/** @param {Request} socket @param {object} request */
async function ask(socket, request) {
  await socket.send(pack(request));
  const [bytes] = await socket.receive();
  const reply = unpack(bytes);
  if (reply.type === "error") throw new Error(reply.message);
  return reply;
}

const lobby = connect(process.argv[2]);
const info = await ask(lobby, { type: "info" });
console.log(`room ${Number(info.room)}`);
const join = { type: "join", protocol: 1, name: "Zoë", password: undefined, layout: undefined };
const { port, token, client } = await ask(lobby, join);
const seat = connect(port);
await ask(seat, { type: "chat", token, to: undefined, text: `I am ${client}` });

/** @type {{text?: string}[]} */
let events = [];
while (!events.some(({ text }) => text === "stop")) {
  const input = { type: "input", token, buttons: [undefined, "right"], axes: undefined };
  events = (await ask(seat, input)).events;
}
await ask(seat, { type: "leave", token });
