// The same as caller.c, in Node.
import { createInterface } from "node:readline";
import { Engine } from "wuzi";

const engine = await Engine.create();
for await (const line of createInterface(process.stdin)) {
  const [, count, route, text] = /^(\d+) (\w+) (.*)$/s.exec(line);
  const [body, began] = [JSON.parse(text), process.hrtime.bigint()];
  let reply;
  for (let calls = 0; calls < count; calls++) reply = await engine[route](body).catch((refusal) => refusal.problem);
  console.log(`${process.hrtime.bigint() - began} ${JSON.stringify(reply)}`);
}
