import json
import sys

for line in sys.stdin:
    kind = json.loads(line)["type"]
    if kind == "hello":
        print('{"name": "Team", "speed": 3, "strength": 3, "luck": 4}', flush=True)
    elif kind == "turn":
        print('{"move": [0.5, 0]}', flush=True)
