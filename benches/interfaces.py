"""Times every route through every interface, against the work alone. `benches/all interfaces` runs it."""

import sys
from pathlib import Path

sys.path[0] = str(Path(__file__).parent.parent / "tests/bindings")
from interfaces import Caller, game, interfaces, requests, timeless

# The interfaces take turns, and each is given its best round.
ROUNDS = 7
SECONDS_A_ROUND = 0.05
DIRECT = ["cargo", "bench", "--quiet", "--all-features", "--bench", "direct"]

direct = Caller(*DIRECT)
small, large = {"rule": "renju"}, {"rule": "caro", "size": 22}
long_game = max((game(direct, large, 7, seed)[0] for seed in range(100, 110)), key=len)
inputs = {
    "small": requests(small, game(direct, small, 7, 100)[0][:8], nodes=200, level=1),
    "large": requests(large, long_game, nodes=200_000, level=9),
}

with interfaces(Path(sys.argv[1]), Path(sys.argv[2])) as callers:
    callers = {"the work": direct, **callers}
    print(f"Microseconds a call. The small game has 8 moves, and the large one {len(long_game)}.\n")
    print("| route | input |", " | ".join(callers), "|\n|---|---|" + "---:|" * len(callers))
    for route in inputs["small"]:
        for size, bodies in inputs.items():
            expected, seconds = direct.ask(route, bodies[route])
            count, best = 1 + int(SECONDS_A_ROUND / seconds), dict.fromkeys(callers, float("inf"))
            for _ in range(ROUNDS):
                for name, caller in callers.items():
                    reply, seconds = caller.ask(route, bodies[route], count)
                    assert timeless(reply) == timeless(expected), (name, route, reply)
                    best[name] = min(best[name], seconds)
            print(f"| `{route}` | {size} |", " | ".join(f"{1e6 * it:,.0f}" for it in best.values()), "|", flush=True)
