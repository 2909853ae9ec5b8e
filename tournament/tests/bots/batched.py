"""Speaks protocol 2 with no kit. Its arguments are a misdeed for some games, and the most games."""

import json
import os
import struct
import sys

KIND = sys.argv[1]
MOST = int(sys.argv[2])
source = sys.stdin.buffer
sink = sys.stdout.buffer


def send(kind, body):
    sink.write(struct.pack("<II", kind, len(body)) + body)


def act(slot, step, x, y, *rest):
    game = games[int(slot)]
    if KIND == "exit" and step == 3 and game["seed"] % 40 == 0:
        os._exit(3)
    mine = rest[4 + 2 * game["you"] :]
    share = game["parameters"]["share"]
    if KIND == "quit" and len(games) == 1:
        share = -share
    return struct.pack("<4d", 1, share * (x - mine[0]), share * (y - mine[1]), 0)


source.readline()
hello = {"protocol": 2, "name": "Batched", "speed": 6, "strength": 1, "luck": 3, "games": MOST}
hello["parameters"] = [{"name": "share", "default": 0.1, "min": 0, "max": 1}]
print(json.dumps(hello), flush=True)
for header in iter(lambda: source.read(8), b""):
    kind, length = struct.unpack("<II", header)
    body = source.read(length)
    actions = b""
    if kind == 1:
        games = json.loads(body)
    elif kind == 2:
        rows = struct.iter_unpack(f"<{8 + 2 * len(games[0]['players'])}d", body)
        actions = b"".join(act(*row) for row in rows)
    elif KIND == "quit":
        ends = json.loads(body)
        with open("told", "a") as told:
            told.writelines(f"{games[end['slot']]['seed']} {end['score']}\n" for end in ends)
        if len(games) > 1 and sum(end["score"] for end in ends) < 0:
            os._exit(1)
    send(4, actions)
    sink.flush()
