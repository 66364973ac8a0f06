// What a program does with the package. Each is run as text, in Node and in the browsers, and is
// listed with what it must give.

const scene = (run, result) => ({ run, result });

export const SCENES = {
  "plays a whole game, and another one next time": scene(
    async ({ Engine }) => {
      const play = async () => {
        const [engine, moves] = [await Engine.create(), []];
        for (;;) {
          const { best_move, status } = await engine.analyze({ position: { moves }, search: { level: 2 } });
          if (!best_move) return { status, moves: moves.join() };
          moves.push(best_move.point);
        }
      };
      const [one, other] = [await play(), await play()];
      return [one.status !== "ongoing", one.moves !== other.moves];
    },
    [true, true],
  ),

  "reports progress, answers beside a search, and stops that on its signal": scene(
    async ({ Engine }) => {
      const [engine, stop] = [await Engine.create({ workers: 2 }), new AbortController()];
      const position = { moves: "h8 i9" };
      const onProgress = async ({ best_move }) => best_move && stop.abort((await engine.inspect({ position })).to_move);
      const reason = await engine
        .analyze({ position, search: { depth: 100 } }, { signal: stop.signal, onProgress })
        .catch((it) => it);
      return [reason, (await engine.info()).vector_instructions];
    },
    ["black", "simd128"],
  ),

  "goes on to the next call when one is aborted, waiting or running, or its callback throws": scene(
    async ({ Engine }) => {
      const engine = await Engine.create({ workers: 1 });
      const endless = { position: { moves: "h8 i9" }, search: { depth: 100 } };
      const [running, waiting] = [new AbortController(), new AbortController()];
      const fail = () => {
        throw "thrown";
      };
      const calls = [
        engine.analyze(endless, { signal: running.signal, onProgress: () => running.abort("running") }),
        engine.analyze(endless, { signal: waiting.signal }),
        engine.analyze(endless, { signal: AbortSignal.abort("before") }),
        engine.analyze(endless, { onProgress: fail }),
        engine.analyze({ ...endless, search: { nodes: 200_000 } }, { signal: new AbortController().signal }),
      ];
      waiting.abort("waiting");
      return (await Promise.allSettled(calls)).map(({ reason, value }) => reason ?? value.stats.stopped_by);
    },
    ["running", "waiting", "before", "thrown", "nodes"],
  ),

  "rejects its calls when it is closed": scene(async ({ Engine }) => {
    const engine = await Engine.create({ workers: 1 });
    const calls = [1, 2].map(() => engine.analyze({ position: {}, search: { depth: 100 } }));
    engine.close();
    return (await Promise.allSettled([...calls, engine.info()])).map(({ reason }) => reason.message);
  }, Array(3).fill("the engine is closed")),

  "takes typed arrays, and refuses what JSON would change": scene(
    async ({ Engine }) => {
      const [engine, board] = [await Engine.create(), Array.from({ length: 5 }, () => new Int8Array(5))];
      board[2][2] = 1;
      const bodies = [{ position: { board } }, { position: { size: NaN } }, () => {}];
      const answers = await Promise.allSettled(bodies.map((body) => engine.inspect(body)));
      return answers.map(({ value, reason }) => value?.black ?? reason.problem?.code ?? reason.message);
    },
    [["c3"], "size is NaN", "invalid_field"],
  ),

  "refuses bad options": scene(
    async ({ Engine, Refusal }) => {
      const starts = [{ table_mb: 5000 }, { tables: 1 }, { workers: 0 }].map((options) => Engine.create(options));
      return (await Promise.allSettled(starts)).map(({ reason }) =>
        reason instanceof Refusal ? reason.problem.pointer : reason.name,
      );
    },
    ["/table_mb", "/tables", "RangeError"],
  ),
};
