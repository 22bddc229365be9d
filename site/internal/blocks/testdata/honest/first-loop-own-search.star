STEPS = {"W": (-1, 0), "E": (1, 0), "S": (0, 1), "N": (0, -1)}
def policy(obs, memory):
    first, queue = {obs.position: None}, [obs.position]
    while queue:
        x, y = queue.pop(0)
        if (x, y) == obs.goal:
            return first[(x, y)]
        for name, (dx, dy) in STEPS.items():
            to = (x + dx, y + dy)
            if to not in first and to not in obs.blocked and 0 <= to[0] and to[0] < obs.size[0] and 0 <= to[1] and to[1] < obs.size[1]:
                first[to] = first[(x, y)] or name
                queue.append(to)
    return stop("no_safe_path")
