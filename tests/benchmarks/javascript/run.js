// Times every piece of work in one process, and prints rows of the work, the peer and the seconds that each takes.

import { calls, secondsEach } from "./timing.js";
import { allWork } from "./work.js";

const rows = [];
for (const { title, ours, byHand, cases, peer } of await allWork(process.argv[2])) {
  const sides = [calls(ours, cases), calls(byHand, cases), ...(peer?.routes ?? [])];
  const [ourTime, byHandTime, ...peerTimes] = await secondsEach(sides);
  if (peer) rows.push([title, peer.name, ourTime, Math.min(...peerTimes)]);
  rows.push([title, "hand-written JavaScript", ourTime, byHandTime]);
}
console.log(JSON.stringify(rows));
