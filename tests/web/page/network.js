// What lies between a browser and its server. A test can make it slow, fail, or answer by itself.
import { once } from "node:events";
import { createServer, request } from "node:http";
import { buffer } from "node:stream/consumers";

export class Network {
  /** Each call of the API so far, as `{route, body}`. */
  calls = [];
  url;
  #upstream;
  #handlers = new Map();
  #server = createServer((incoming, response) => this.#take(incoming, response).catch(() => response.destroy()));

  static async before(upstream) {
    const network = new Network();
    network.#upstream = upstream;
    await once(network.#server.listen(0, "127.0.0.1"), "listening");
    network.url = `http://127.0.0.1:${network.#server.address().port}`;
    return network;
  }

  close() {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  bodiesOf(route) {
    return this.calls.filter((call) => call.route === route).map(({ body }) => body);
  }

  /** Hands the calls of a route, or of any with `*`, to a function of `{body, response, pass}`. */
  handle(route, handler) {
    this.#handlers.set(route, handler);
    return () => this.#handlers.delete(route);
  }

  /** Holds calls until the function that it gives is called. */
  hold(route = "*") {
    const held = [];
    const stop = this.handle(route, ({ pass }) => held.push(pass));
    return () => (stop(), held.forEach((pass) => pass()));
  }

  /** Drops the connections of calls until the function that it gives is called. */
  fail(route = "*") {
    return this.handle(route, ({ response }) => response.destroy());
  }

  /** Answers calls with these replies, one after another. */
  reply(route, ...replies) {
    return this.handle(route, ({ response }) => replies.length > 0 && response.end(JSON.stringify(replies.shift())));
  }

  /** Waits for a call of a stream, and gives a function that sends it an event. */
  async stream(route) {
    const { response } = await new Promise((resolve) => this.handle(`${route}/stream`, resolve));
    this.#handlers.delete(`${route}/stream`);
    const heartbeat = setInterval(() => response.write(":\n\n"), 1000);
    response.on("close", () => clearInterval(heartbeat));
    response.writeHead(200, { "Content-Type": "text/event-stream" });
    return (event, data) => response.write(`event: ${event}\ndata: ${JSON.stringify(data)}\n\n`);
  }

  async #take(incoming, response) {
    const { url, method, headers } = incoming;
    const bytes = await buffer(incoming);
    const pass = () => {
      if (response.destroyed) return;
      const outgoing = request(this.#upstream + url, { method, headers }, (reply) => {
        reply.pipe(response.writeHead(reply.statusCode, reply.headers));
      });
      outgoing.on("error", () => response.destroy()).end(bytes);
      response.on("close", () => response.writableFinished || outgoing.destroy());
    };
    const [, route] = url.split("/v1/");
    if (!route) return pass();
    const body = bytes.length > 0 ? JSON.parse(bytes) : undefined;
    this.calls.push({ route, body });
    (this.#handlers.get(route) ?? this.#handlers.get("*") ?? pass)({ body, response, pass });
  }
}
