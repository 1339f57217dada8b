// Runs a page's worker on a list of requests. Its input and output are JSON.
import { json } from "node:stream/consumers";
import { runInNewContext } from "node:vm";

const { worker, description, requests } = /** @type {any} */ (await json(process.stdin));
/** @type {unknown[]} */
const answers = [];
/** @type {any} */
const self = { postMessage: (/** @type {unknown} */ answer) => answers.push(answer) };
runInNewContext(worker, { self, crypto, performance, TextEncoder });
self.onmessage({ data: { description } });
for (const request of requests) self.onmessage({ data: { job: "ask", request } });
process.stdout.write(JSON.stringify(answers));
