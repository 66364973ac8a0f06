"""Every interface gives the answers of HTTP."""

import base64
import json
import os
import shutil

import pytest
from interfaces import game, interfaces, requests, timeless

LICENCES = {"LICENSE-MIT", "LICENSE-APACHE", "LICENSE-THIRD-PARTY"}


@pytest.fixture(scope="module")
def callers(checkout, installed):
    with interfaces(os.environ.get("PROGRAM", checkout / "target/debug/wuzi"), installed) as callers:
        yield callers


def same_everywhere(callers, route, body):
    replies = {name: timeless(caller.ask(route, body)[0]) for name, caller in callers.items()}
    assert replies == dict.fromkeys(callers, replies["HTTP"]), body
    return replies["HTTP"]


@pytest.mark.parametrize(
    "rule, size",
    [("freestyle", 20), ("standard", 15), ("renju", 15), ("omok", 9), ("caro", 22), ("caro_overline", 12)],
)
def test_every_route_has_one_answer(callers, checkout, rule, size):
    start = {"rule": rule, "size": size}
    bodies = requests(start, game(callers["C"], start, 4, size)[0], nodes=30_000, level=3)
    paths = json.loads((checkout / "openapi/openapi.json").read_text())["paths"]
    assert {f"/v1/{route}" for route in bodies} == {it for it in paths if "post" in paths[it] and "stream" not in it}
    for route, body in bodies.items():
        assert "code" not in same_everywhere(callers, route, body)
    assert same_everywhere(callers, "evaluate", {"position": {**start, "moves": "e5 a1 f6"}})["policy"]


def test_a_long_search_has_the_same_lines_and_nodes(callers):
    search = {"depth": 13, "lines": 3, "deterministic": True}
    reply = same_everywhere(callers, "analyze", {"position": {"rule": "renju", "moves": "h8 i7 j10"}, "search": search})
    assert reply["stats"]["nodes"] > 20_000 and len(reply["lines"]) == 3


def test_each_plays_the_same_whole_game(callers):
    games = [game(caller, {"rule": "renju"}, 5, 1) for caller in callers.values()]
    assert all(moves == games[0][0] and end["status"] == "won" for moves, end in games)


def test_text_in_any_script_comes_back(callers):
    record = base64.b64encode("(;GM[4]SZ[15]CA[GBK]PB[五子];B[hh])".encode("gbk")).decode()
    reply = same_everywhere(callers, "inspect", {"position": {"record_base64": record}, "tree": True})
    assert reply["players"]["black"] == "五子"


@pytest.mark.parametrize(
    "route, body, reason",
    [
        ("analyze", {"position": {"moves": "h8 h8"}}, "occupied"),
        ("analyze", {"position": {}, "search": {"dept": 3}}, "unknown_field"),
        ("analyze", {"position": {}, "search": {"depth": 2**40}}, "over_limit"),
        ("analyze", {"position": {"size": 2**32 + 15}}, "bad_size"),
        ("analyze", {"position": {"moves": [{"x": 2**32 + 7, "y": 7}]}}, "off_board"),
        ("analyze", {"position": {"moves": "h8", "ply": 2**32}}, "ply_past_the_end"),
        ("inspect", {"position": {"moves": "h8 \0五😀"}}, "not_a_point"),
        ("inspect", {"position": {"record": "(;GM[4]SZ[15];B[hh"}}, "cut_off"),
        ("solve", {"position": 7}, "wrong_type"),
    ],
)
def test_bad_input_gets_the_same_problem_and_the_next_call_a_reply(callers, route, body, reason):
    assert same_everywhere(callers, route, body)["reason"] == reason
    assert same_everywhere(callers, "inspect", {"position": {"moves": "h8"}})["to_move"] == "white"


def test_each_package_has_the_licences_and_the_version(callers, installed, tmp_path):
    version = callers["C"].ask("info", {})[0]["version"]
    for archive in [f"wuzi-{version}.tgz", "wuzi-*.tar.gz", f"wuzi-{version}-*-abi3-*.whl"]:
        [path] = installed.glob(archive)
        shutil.unpack_archive(path, tmp_path / path.name, "zip" if path.suffix == ".whl" else "gztar")
        assert {it.name for it in (tmp_path / path.name).rglob("LICENSE-*")} == LICENCES
    assert (installed / f"wuzi-{version}.tgz").stat().st_size <= 2_500_000
