"""The peer of `break`: a closed loop as one would write it in plain Python."""

import json
import time
from collections import Counter, deque
from itertools import combinations

WIDTH, HEIGHT, START, DOCK = 7, 5, (0, 2), (6, 2)
MOVES = {"N": (0, -1), "S": (0, 1), "E": (1, 0), "W": (-1, 0)}
HORIZON, BUDGET = 6, 24


def search(here, pallets):
    entered = {here: None}
    queue = deque([here])
    while queue:
        cell = queue.popleft()
        if cell == DOCK:
            route = []
            while entered[cell]:
                cell, move = entered[cell]
                route.append(move)
            return route[::-1]
        x, y = cell
        for move, (dx, dy) in MOVES.items():
            beside = (x + dx, y + dy)
            if 0 <= x + dx < WIDTH and 0 <= y + dy < HEIGHT and beside not in pallets and beside not in entered:
                entered[beside] = (cell, move)
                queue.append(beside)
    return None


def episode(schedule):
    here, pallets, effects = START, set(), 0
    while True:
        for after, cell in schedule:
            if after == effects and cell != here:
                pallets.add(cell)
        if here == DOCK:
            return "success", effects
        route = search(here, pallets)
        if route is None:
            return "blocked_goal" if DOCK in pallets else "no_safe_path", effects
        if effects == BUDGET:
            return "budget_exhausted", effects
        dx, dy = MOVES[route[0]]
        here = (here[0] + dx, here[1] + dy)
        effects += 1


def measure():
    """Plays every schedule of one or two pallets, and counts the endings."""
    began = time.perf_counter()
    drops = [(after, (x, y)) for after in range(1, HORIZON + 1) for y in range(HEIGHT) for x in range(WIDTH)]
    endings = Counter(episode(schedule) for depth in (1, 2) for schedule in combinations(drops, depth))
    return json.dumps({
        "milliseconds": 1000 * (time.perf_counter() - began),
        "endings": {f"{status} after {effects}": count for (status, effects), count in endings.items()},
    })
