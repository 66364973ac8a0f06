#!/usr/bin/env python3
"""Plays a game between two levels, then follows a live analysis. Needs no packages.

WUZI_URL names the server, and WUZI_KEY its key if it has one.
"""

import json
import os
import time
from collections.abc import Iterator
from http.client import HTTPResponse
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

URL = os.environ.get("WUZI_URL", "http://127.0.0.1:8080")
KEY = os.environ.get("WUZI_KEY")
LEVELS = (6, 3)


def post(route: str, body: dict[str, Any], retries: int = 5) -> HTTPResponse:
    headers = {"Authorization": f"Bearer {KEY}"} if KEY else {}
    try:
        response: HTTPResponse = urlopen(Request(f"{URL}/v1/{route}", json.dumps(body).encode(), headers))
        return response
    except HTTPError as refusal:
        if refusal.code not in (429, 503) or retries == 0:
            raise SystemExit(json.load(refusal)["detail"]) from None
        time.sleep(int(refusal.headers["Retry-After"]))
        return post(route, body, retries - 1)


def events(response: HTTPResponse) -> Iterator[tuple[str, Any]]:
    event = ""
    for line in response:
        field, _, value = line.decode().strip().partition(": ")
        if field == "event":
            event = value
        elif field == "data":
            yield event, json.loads(value)


moves: list[str] = []
while True:
    search = {"level": LEVELS[len(moves) % 2]}
    reply = json.load(post("analyze", {"position": {"moves": moves}, "search": search}))
    if reply["status"] != "ongoing":
        break
    moves.append(reply["best_move"]["point"])
print(*moves)
print("winner:", reply["winner"] or "none")

stream = post("analyze/stream", {"position": {"moves": moves[:4]}, "search": {"time_ms": 300}})
for event, data in events(stream):
    if event == "error":
        raise SystemExit(data["detail"])
    print(f"{event}: depth {data['stats']['depth']}, {data['best_move']['point']}")
