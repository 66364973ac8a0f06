"""The same as caller.c, in Python."""

import json
import sys
import time

import wuzi

engine = wuzi.Engine()
for line in sys.stdin:
    count, route, text = line.split(" ", 2)
    body, method = json.loads(text), getattr(engine, route)
    began = time.perf_counter_ns()
    for _ in range(int(count)):
        try:
            reply = method(body)
        except wuzi.Refusal as refusal:
            reply = refusal.problem
    print(time.perf_counter_ns() - began, json.dumps(reply), flush=True)
