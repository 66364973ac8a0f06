"""The five ways to call the engine, behind one method, and requests of every route for them."""

import json
import re
import socket
import subprocess
import threading
import time
from contextlib import contextmanager


class Caller:
    """A program that talks as callers/caller.c does."""

    def __init__(self, *command, **more):
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, **more)

    def exchange(self, line):
        self.process.stdin.write(line)
        self.process.stdin.flush()
        return self.process.stdout.readline()

    def ask(self, route, body, count=1):
        """The reply or the problem, and the seconds of each call."""
        nanoseconds, reply = self.exchange(f"{count} {route} {json.dumps(body)}\n".encode()).split(b" ", 1)
        return json.loads(reply), int(nanoseconds) / 1e9 / count


class Timed(Caller):
    """One that is timed from outside, a request at a time."""

    def ask(self, route, body, count=1):
        request, began = self.request(route, body), time.perf_counter()
        for _ in range(count):
            reply = self.exchange(request)
        seconds = (time.perf_counter() - began) / count
        return json.loads(reply), seconds


class Batch(Timed):
    def request(self, route, body):
        return json.dumps({"route": route, "body": body}).encode() + b"\n"


class Http(Timed):
    """On a plain socket, since Python's own client takes longer than most requests."""

    def __init__(self, program):
        super().__init__(program, "--port", "0", stderr=subprocess.PIPE)
        port = re.search(rb"127.0.0.1:(\d+)", self.process.stderr.readline())[1]
        threading.Thread(target=self.process.stderr.read, daemon=True).start()
        self.socket = socket.create_connection(("127.0.0.1", int(port)))
        self.replies = self.socket.makefile("rb")

    def request(self, route, body):
        text = json.dumps(body)
        return f"POST /v1/{route} HTTP/1.1\r\nHost: wuzi\r\nContent-Length: {len(text)}\r\n\r\n{text}".encode()

    def exchange(self, request):
        self.socket.sendall(request)
        head = b"".join(iter(self.replies.readline, b"\r\n"))
        return self.replies.read(int(re.search(rb"(?i)content-length: (\d+)", head)[1]))


@contextmanager
def interfaces(program, installed):
    """`installed` is the folder that the script `install` filled."""
    callers = {
        "HTTP": Http(program),
        "batch": Batch(program, "batch"),
        "Python": Caller(installed / "venv/bin/python", installed / "caller.py"),
        "Node": Caller("node", installed / "caller.js"),
        "C": Caller(installed / "caller"),
    }
    try:
        yield callers
    finally:
        for caller in callers.values():
            caller.process.kill()


def game(caller, start, level, seed):
    """The moves of a game of the engine against itself, and its last reply."""
    moves = []
    while True:
        search = {"level": level, "seed": seed, "time_ms": 60_000}
        reply, _ = caller.ask("analyze", {"position": {**start, "moves": moves}, "search": search})
        if not reply["best_move"]:
            return moves, reply
        moves.append(reply["best_move"]["point"])


def requests(start, moves, nodes, level):
    """A body for each route, about this game. Each has one right reply."""
    whole, late = {**start, "moves": moves}, {**start, "moves": moves[: max(4, len(moves) - 12)]}
    patient = {"time_ms": 60_000}
    fixed = {**patient, "nodes": nodes, "deterministic": True}
    each = {**fixed, "nodes": nodes // len(moves)}
    weak = {**patient, "level": level, "seed": 1}
    return {
        "analyze": {"position": {**start, "moves": moves[: len(moves) // 2]}, "search": fixed},
        "inspect": {"position": whole, "tree": True, "export": "sgf"},
        "solve": {"position": late, "search": fixed},
        "defences": {"position": late, "search": fixed},
        "evaluate": {"position": late},
        "review": {"position": whole, "search": each},
        "puzzles": {"position": whole, "search": each},
        "swap2": {"position": {"moves": "g7 h9 j8"}, "search": weak},
        "opening": {"protocol": "soosorv8", "position": {"moves": "h8 i9 g10"}, "search": weak},
        "protocol": {"protocol": "soosorv8", "position": {"moves": "h8 h9 h10 h7"}, "offer_count": min(level, 8)},
    }


def timeless(reply):
    """Less what may differ between two calls."""
    reply.pop("input_line", None)
    reply.get("stats", {}).pop("time_ms", None)
    return reply
