"""A Gomoku and Renju engine. Each route of wuzi's HTTP API is a method of `Engine`."""

import json
import os
from collections.abc import Callable, Iterable
from typing import Any, Protocol

from . import _wuzi
from ._wuzi import __version__

__all__ = ["Engine", "Refusal", "__version__"]

Json = dict[str, Any]


def _plain(value: Any) -> Any:
    """NumPy's arrays and numbers as Python's own."""
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"a {type(value).__name__} is not JSON")


_encode = json.JSONEncoder(default=_plain, separators=(",", ":")).encode


class Refusal(Exception):
    """A request that was refused. `problem` is what the HTTP API would answer."""

    def __init__(self, problem: Json) -> None:
        super().__init__(problem)
        self.problem = problem

    def __str__(self) -> str:
        return str(self.problem["detail"])


class _Method(Protocol):
    def __call__(
        self, body: Json | None = None, /, *, on_progress: Callable[[Json], object] | None = None, **fields: Any
    ) -> Json: ...


class Engine:
    """An engine in this process. Threads may share one, and it goes on working in a forked child."""

    analyze: _Method
    inspect: _Method
    solve: _Method
    defences: _Method
    evaluate: _Method
    review: _Method
    puzzles: _Method
    swap2: _Method
    opening: _Method
    protocol: _Method
    info: _Method

    def __init__(self, *, threads: int | None = None, table_mb: int | None = None) -> None:
        """By default it uses all the cores, and a transposition table of up to 128 MiB."""
        self.__setstate__(_encode({"threads": threads, "table_mb": table_mb}))

    def __getstate__(self) -> str:
        """Another process gets a new engine with the same options."""
        return self._options

    def __setstate__(self, options: str) -> None:
        self._options = options
        try:
            self._own = os.getpid(), _wuzi.Engine(options)
        except _wuzi.Problem as problem:
            raise Refusal(_wuzi.decode(problem.args[0])) from None

    @property
    def _engine(self) -> _wuzi.Engine:
        """A forked child makes its own: the parent's may be held by threads that the child does not have."""
        if self._own[0] != os.getpid():
            self.__setstate__(self._options)
        return self._own[1]

    def call(self, route: str, body: Json, on_progress: Callable[[Json], object] | None = None) -> Json:
        """Answers the body of a route that is given by its name."""
        take = None if on_progress is None else lambda text: on_progress(_wuzi.decode(text))
        try:
            return _wuzi.decode(self._engine.call(route, _encode(body), take))
        except _wuzi.Problem as problem:
            raise Refusal(_wuzi.decode(problem.args[0])) from None

    def batch(self, route: str, bodies: Iterable[Json]) -> list[Json | Refusal]:
        """Answers many bodies on all the cores, in order. One that is bad or cancelled gets a `Refusal`."""
        replies = self._engine.call_many(route, [_encode(body) for body in bodies])
        return [Refusal(_wuzi.decode(text)) if is_problem else _wuzi.decode(text) for text, is_problem in replies]

    def cancel(self) -> None:
        """Has the calls that other threads have under way return their results so far."""
        self._engine.cancel()


def _method(route: str) -> Callable[..., Json]:
    def method(
        self: Engine, body: Json | None = None, /, *, on_progress: Callable[[Json], object] | None = None, **fields: Any
    ) -> Json:
        if body is not None and fields:
            raise TypeError("give the body as a dict or as keywords, not both")
        return self.call(route, fields if body is None else body, on_progress)

    method.__name__, method.__qualname__ = route, f"Engine.{route}"
    method.__doc__ = f"Answers /v1/{route}. The body's fields are keywords, or one dict."
    return method


for _route in _wuzi.ROUTES:
    setattr(Engine, _route, _method(_route))
