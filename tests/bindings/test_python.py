import _thread
import multiprocessing
import pickle
import signal
import subprocess
import sys
import threading
import time

import numpy
import pytest
import wuzi

POSITION = {"moves": "h8 i9"}
ENDLESS = {"position": POSITION, "search": {"time_ms": 300_000}}
engine = wuzi.Engine(threads=2, table_mb=8)


def test_the_example(readme):
    example = readme("python")
    assert subprocess.check_output([sys.executable, "-c", example["python"]], text=True) == example["text"]


def test_every_route_has_a_type():
    assert list(wuzi.Engine.__annotations__) == wuzi._wuzi.ROUTES


def test_bad_options_are_refused_and_a_refusal_crosses_processes():
    with pytest.raises(wuzi.Refusal, match="threads must be from 1") as raised:
        wuzi.Engine(threads=0)
    assert pickle.loads(pickle.dumps(raised.value)).problem["pointer"] == "/threads"


def test_numpy_stands_for_lists_and_numbers():
    board = numpy.zeros((9, 9), dtype=numpy.int8)
    board[4, 4] = 1
    assert engine.inspect(position={"board": board, "size": numpy.int64(9)})["black"] == ["e5"]
    with pytest.raises(TypeError, match="a set is not JSON"):
        engine.inspect(position={"moves": {"h8"}})


def test_a_review_reports_each_move_once():
    plies = []
    engine.review(
        position={"moves": "h8 i9 j8 a1"}, search={"depth": 4}, on_progress=lambda it: plies.append(it["ply"])
    )
    assert sorted(plies) == [1, 2, 3, 4]


def test_a_callback_may_call_the_engine_and_ends_the_search_if_it_raises():
    def look(so_far):
        raise LookupError(engine.analyze(position=POSITION, search={"depth": 2})["stats"]["depth"])

    with pytest.raises(LookupError, match="2"):
        engine.analyze(ENDLESS, on_progress=look)


def test_other_threads_run_during_a_search_and_can_cancel_it():
    started = threading.Event()
    threading.Thread(target=lambda: started.wait() and engine.cancel()).start()
    reply = engine.analyze(ENDLESS, on_progress=lambda _: started.set())
    assert reply["stats"]["stopped_by"] == "shutdown" and reply["best_move"]
    assert engine.analyze(position=POSITION, search={"nodes": 200_000})["stats"]["stopped_by"] == "nodes"


@pytest.mark.parametrize("call", [lambda: engine.analyze(ENDLESS), lambda: engine.batch("analyze", [ENDLESS] * 99)])
def test_ctrl_c_stops_a_call(call):
    # A program that is started in the background ignores it.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    began = time.monotonic()
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.2, _thread.interrupt_main).start()
        call()
    assert time.monotonic() - began < ENDLESS["search"]["time_ms"] / 1000
    assert engine.inspect(position=POSITION)["to_move"] == "black"


def test_a_batch_keeps_its_order():
    bodies = [
        {"position": {"moves": f"h8 h{row}"}, "search": {"nodes": 50_000 // row, "deterministic": True}}
        for row in range(1, 16)
    ]
    replies = engine.batch("analyze", iter(bodies))
    assert replies.pop(7).problem["reason"] == "occupied"
    del bodies[7]
    assert [reply["lines"] for reply in replies] == [engine.analyze(body)["lines"] for body in bodies]
    assert engine.batch("analyze", []) == []


def test_a_cancelled_batch_has_an_answer_in_each_place():
    done = threading.Event()
    threading.Thread(target=lambda: [engine.cancel() for _ in iter(lambda: done.wait(0.1), True)]).start()
    replies = engine.batch("analyze", [ENDLESS] * 9)
    done.set()
    assert len(replies) == 9 and "cancelled" in str(replies[-1])


def test_an_engine_can_be_sent_to_another_process():
    assert pickle.loads(pickle.dumps(engine.info))()["limits"]["table_mb"] == 8


def test_a_program_can_exit_while_a_daemon_thread_is_in_a_callback():
    script = f"""
import threading, time, wuzi
started = threading.Event()
dawdle = lambda _: [started.set(), *(time.sleep(0.001) for _ in range(100))]
threading.Thread(target=lambda: wuzi.Engine().analyze({ENDLESS}, on_progress=dawdle), daemon=True).start()
started.wait()"""
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def in_a_child(queue):
    moves = [engine.analyze(position=POSITION, search={"level": 1})["best_move"]["point"] for _ in range(30)]
    queue.put((moves, engine.analyze(position=POSITION, search={"nodes": 300_000})["stats"]["threads"]))


def test_children_forked_during_a_search_have_all_cores_and_seeds_of_their_own():
    fork = multiprocessing.get_context("fork")
    queue, started = fork.Queue(), threading.Event()
    search = threading.Thread(target=lambda: engine.analyze(ENDLESS, on_progress=lambda _: started.set()))
    search.start()
    started.wait()
    for _ in range(2):
        fork.Process(target=in_a_child, args=[queue]).start()
    engine.cancel()
    search.join()
    [(moves, threads), (other_moves, _)] = [queue.get(timeout=120) for _ in range(2)]
    assert moves != other_moves and threads == 2
