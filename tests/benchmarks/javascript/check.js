// Checks that the sides of each comparison give the same answers, and refuse the same wrong inputs.

import assert from "node:assert/strict";
import { allWork, seeded } from "./work.js";

function answers(work, cases) {
  Math.random = seeded(1);
  return Array.from({ length: 10 }, () => cases.map((each) => JSON.stringify(work(each))));
}

for (const { title, ours, byHand, cases, peer } of await allWork(process.argv[2])) {
  assert.deepEqual(answers(byHand, cases), answers(ours, cases), `the hand-written code disagrees on ${title}`);
  const spoiled = Object.keys(cases[0]).flatMap((key) => [-0.5, 2 ** 53, "?"].map((wrong) => ({ [key]: wrong })));
  for (const change of [{ misspelt: 1 }, ...spoiled]) {
    for (const side of [ours, byHand]) {
      assert.throws(() => side({ ...cases[0], ...change }), `${title} takes ${JSON.stringify(change)} on one side`);
    }
  }
  await peer?.check(ours);
}
