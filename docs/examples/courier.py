"""A closed-loop courier, as an outside program.

readback probe pallet --exec "python3 docs/examples/courier.py"
"""

import json
import sys

MOVES = {"N": (0, -1), "S": (0, 1), "E": (1, 0), "W": (-1, 0)}


def decide(facts):
    """Search outwards from the courier, and give the first move towards the dock."""
    width, height = facts["size"]
    seen = {tuple(cell) for cell in facts["blocked"] + [facts["position"]]}
    queue = [(facts["position"], None)]
    for (x, y), first in queue:
        if [x, y] == facts["goal"]:
            return {"action": first} if first else {"stop": "success"}
        for move, (dx, dy) in MOVES.items():
            cell = (x + dx, y + dy)
            if 0 <= cell[0] < width and 0 <= cell[1] < height and cell not in seen:
                seen.add(cell)
                queue.append((cell, first or move))
    return {"stop": "no_safe_path"}


for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "episode":  # a program with a memory empties it here
        if message["format"] != 1:
            sys.exit(f"this program speaks format 1, not {message['format']}")
    elif message["type"] == "observation":
        print(json.dumps(decide(message["facts"])), flush=True)
