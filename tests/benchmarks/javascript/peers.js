// Other people's engines. Each has its ways to do the work, and a check that it gives the module's answers.

import assert from "node:assert/strict";
import { DiceRoll, Parser } from "@dice-roller/rpg-dice-roller";
import { ZenDecisionContent, ZenEngine } from "@gorules/zen-engine";
import { awaitedCalls, calls } from "./timing.js";

const ROLLS = 20_000;

/** A decision table on a score, in which each row gives its own number. */
export function zenEngine(spans, cases) {
  const table = {
    hitPolicy: "first",
    inputs: [{ id: "score", name: "score", field: "score" }],
    outputs: [{ id: "value", name: "value", field: "value" }],
    rules: spans.map(([low, high], place) => ({ _id: `${place}`, score: `[${low}..${high}]`, value: `${place}` })),
  };
  const nodes = [
    { id: "in", name: "in", type: "inputNode" },
    { id: "table", name: "table", type: "decisionTableNode", content: table },
    { id: "out", name: "out", type: "outputNode" },
  ];
  const edges = [
    { id: "ask", sourceId: "in", targetId: "table" },
    { id: "answer", sourceId: "table", targetId: "out" },
  ];
  const decision = new ZenEngine().createDecision(new ZenDecisionContent({ nodes, edges }));
  return {
    name: "zen-engine",
    routes: awaitedCalls((inputs) => decision.evaluate(inputs), cases.slice(0, 40)),
    async check(ours) {
      for (const inputs of cases) assert.equal((await decision.evaluate(inputs)).result.value, ours(inputs).value);
    },
  };
}

/** It draws its dice another way, so it must match in range and mean. */
export function diceRoller() {
  const [pool, , bonus] = Parser.parse("3d6 + 5");
  const kept = new DiceRoll("3d6 + 5");
  const rolls = [
    () => {
      kept.roll();
      return kept.total;
    },
    // This leaves out the library's own arithmetic, which is most of its time.
    () => pool.roll().value + bonus,
  ];
  return {
    name: "rpg-dice-roller",
    routes: rolls.map((roll) => calls(roll, new Array(20).fill(null))),
    check(ours) {
      const summary = (roll) => {
        const totals = Array.from({ length: ROLLS }, () => roll());
        return { seen: new Set(totals), mean: totals.reduce((sum, total) => sum + total) / ROLLS };
      };
      const expected = summary(ours);
      for (const { seen, mean } of rolls.map(summary)) {
        assert.deepEqual(seen, expected.seen);
        // 3d6 has a variance of 35 / 4, and the means may differ by five standard errors.
        assert.ok(Math.abs(mean - expected.mean) < 5 * Math.sqrt((2 * 35) / 4 / ROLLS));
      }
    },
  };
}
