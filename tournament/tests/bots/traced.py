"""Plays one player of a recorded trace, and crashes unless it sees what that player saw."""

import json
import sys

with open(sys.argv[1]) as file:
    START, *STEPS = map(json.loads, file)
ME = int(sys.argv[2])

for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "hello":
        print(json.dumps({"name": "Traced", **START["players"][ME]}), flush=True)
    elif message["type"] == "game":
        assert (message["you"], message["steps"]) == (ME, len(STEPS))
    else:
        turn = STEPS[message["step"]]["turns"][ME]
        balloon = message["balloon"]
        first = message["players"][0]
        assert [balloon["vx"], balloon["vy"], balloon["vz"]] == turn["saw"]["velocity"]
        assert [first["x"], first["y"]] == turn["saw"]["first_player"]
        print(json.dumps(turn["action"] or {}), flush=True)
