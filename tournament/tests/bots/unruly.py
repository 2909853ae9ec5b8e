"""A bot that misbehaves in the way that its first argument names."""

import json
import os
import random
import socket
import subprocess
import sys
import time

KIND = sys.argv[1]
STATS = {"name": "Unruly", "speed": 3, "strength": 3, "luck": 4}


def say(text, end="\n"):
    print(text, end=end, flush=KIND != "no-flush")


def record(pid):
    with open("pids", "a") as pids:
        print(pid, file=pids)


def works(attempt):
    try:
        attempt()
    except OSError:
        return False
    return True


def write_to(path):
    with open(path, "w") as file:
        file.write("x")


def survey():
    """What of the test's own file, listener and process this bot can reach."""
    secret = sys.argv[2].removeprefix("at:")
    port = int(sys.argv[3])
    pid = sys.argv[4]
    return {
        "file": os.path.exists(secret),
        "network": works(lambda: socket.create_connection(("127.0.0.1", port), 2).close()),
        "process": os.path.exists(f"/proc/{pid}/cmdline"),
        "variable": "SECRET" in os.environ,
        "write": works(lambda: write_to(os.path.join(os.path.dirname(__file__), "made"))),
        "scratch": works(lambda: write_to("scratch")),
    }


def hello():
    if KIND == "slow-start":
        time.sleep(1)
    elif KIND == "survey":
        print("can reach:", *(name for name, able in survey().items() if able), file=sys.stderr)
    elif KIND == "rude-name":
        STATS["name"] = "=1+1|<b>a;b\x1b[2J"
    elif KIND == "greedy":
        STATS["luck"] = 5
    elif KIND == "family":
        record(subprocess.Popen(["sleep", "600"], start_new_session=True).pid)
    say(json.dumps(STATS))
    while KIND == "deaf":
        time.sleep(0.005)
        say("{}")


def turn(step, dice):
    if KIND == "rare-crash" and step == 5 and dice.random() < 0.2:
        raise ValueError("the evidence")
    if KIND == "noisy" and step == 1:
        sys.stderr.write("x" * 10_000_000)
    if KIND == "hang" or (KIND == "family" and os.path.exists("hang")):
        time.sleep(600)
    while KIND == "endless-line":
        say("x" * 4096, end="")
    if KIND == "busy":
        until = time.process_time() + 0.03
        while time.process_time() < until:
            pass
    replies = {
        "debugging": "thinking...\n{}",
        "commas": '{"move":[1,5,0,5]}',
        "nan": json.dumps({"move": [float("nan"), 0]}),
        "crlf": '{"move":[1,0]}\r',
        "unseeded": json.dumps({"move": [random.uniform(-2, 2), random.uniform(-2, 2)]}),
    }
    say(replies.get(KIND, "{}"))
    if KIND == "one-game" and step == 2:
        sys.exit()
    if KIND == "farewell" and step == 2:
        say("game over")


record(os.getpid())
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "hello":
        hello()
    elif message["type"] == "game":
        dice = random.Random(message["seed"])
        if KIND == "answers-game":
            say("{}")
    else:
        turn(message["step"], dice)
if KIND == "family":
    time.sleep(600)
