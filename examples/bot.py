"""Joins a Ledgehop server and plays: runs right, and jumps or turns round when it is stuck.

usage: python bot.py [HOST:PORT] [SECONDS]      (pip install pyzmq msgpack)
"""

import sys
from typing import Any

import msgpack
import zmq


def connect(host: str, port: int | str) -> zmq.Socket[bytes]:
    socket: zmq.Socket[bytes] = zmq.Context.instance().socket(zmq.REQ)
    socket.linger = 0
    socket.connect(f"tcp://{host}:{port}")
    return socket


def ask(socket: zmq.Socket[bytes], **request: Any) -> Any:
    socket.send(msgpack.packb(request))
    if not socket.poll(3000):
        sys.exit("no answer; is the server running?")
    reply = msgpack.unpackb(socket.recv(), strict_map_key=False)
    return sys.exit(reply["message"]) if reply["type"] == "error" else reply


host, port = (sys.argv[1] if len(sys.argv) > 1 else "127.0.0.1:7400").rsplit(":", 1)
seconds = float(sys.argv[2]) if len(sys.argv) > 2 else 10
welcome = ask(connect(host, port), type="join", protocol=1, name="Python", game="platformer")
seat, token = connect(host, welcome["port"]), welcome["token"]
ask(seat, type="chat", token=token, text="Hello from Python")

way, stuck, visited = "right", 0, []
for _ in range(int(seconds * 60)):  # each reply comes after the tick that applied the input
    buttons = [way, "up"] if stuck else [way]
    state = ask(seat, type="input", token=token, buttons=buttons)
    for me in (player for player in state["world"]["players"] if player["id"] == welcome["player"]):
        visited.append(me["x"])
        stuck = stuck + 1 if me["vx"] == 0 else 0
    if stuck > 60:
        way, stuck = "left" if way == "right" else "right", 0
ask(seat, type="leave", token=token)
print(f"covered {max(visited, default=0) - min(visited, default=0):.1f} tiles")
