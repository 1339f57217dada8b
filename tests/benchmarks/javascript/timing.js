// Timing two sides fairly on a machine whose speed varies.

const ROUNDS = 75;
const SECONDS_A_ROUND = 0.002;
const WARM_SECONDS = 0.25;
let loopsMade = 0;

function processorSeconds() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

/**
 * Return a function that calls `work` on every case, so many times over.
 * Each side gets a loop with its own source, or the engine would tune one loop to all of them.
 * Every result is kept, so that none can be optimised away.
 */
export function calls(work, cases) {
  const loop = new Function(
    "work, cases, results",
    `return function loop${loopsMade++}(times) {
      for (let time = 0; time < times; time++) {
        for (let place = 0; place < cases.length; place++) results[place] = work(cases[place]);
      }
    }`,
  );
  return { run: loop(work, cases, [null, ...cases]), count: cases.length };
}

/** Return the two ways to call asynchronous work: one case after another, and all at once. */
export function awaitedCalls(work, cases) {
  const inTurn = async (times) => {
    for (let time = 0; time < times; time++) for (const each of cases) await work(each);
  };
  const together = async (times) => {
    for (let time = 0; time < times; time++) await Promise.all(cases.map((each) => work(each)));
  };
  return [inTurn, together].map((run) => ({ run, count: cases.length }));
}

async function secondsFor(side, times) {
  const start = processorSeconds();
  await side.run(times);
  return processorSeconds() - start;
}

/** Run a side until the engine has compiled it, and return how many times over fill a round. */
async function warmUp(side) {
  let times = 1;
  for (let spent = 0; spent < WARM_SECONDS; ) {
    const seconds = await secondsFor(side, times);
    spent += seconds;
    times = Math.ceil(times * Math.min(2, SECONDS_A_ROUND / seconds));
  }
  return times;
}

/** Return the median processor time for one call of each side. They take turns, so that a busy moment hits all alike. */
export async function secondsEach(sides) {
  const turns = [];
  for (const side of sides) turns.push({ side, times: await warmUp(side), rounds: [] });
  for (let round = 0; round < ROUNDS; round++) {
    for (const { side, times, rounds } of turns) rounds.push((await secondsFor(side, times)) / (times * side.count));
  }
  return turns.map(({ rounds }) => rounds.sort((left, right) => left - right)[ROUNDS >> 1]);
}
