// The SHA-512 hash of FIPS 180-4, for seeds that are text. The browser's own is asynchronous, and dice cannot wait.

/**
 * Return the first 64 bits after the point of a root of each of the first primes. These are the hash's constants.
 * @param {number} count
 * @param {bigint} degree
 */
function primeRoots(count, degree) {
  /** @type {bigint[]} */
  const primes = [];
  for (let next = 2n; primes.length < count; next++) {
    if (primes.every((prime) => next % prime)) primes.push(next);
  }
  return primes.map((prime) => {
    // Newton's method comes down to the root from above.
    const target = prime << (64n * degree);
    let root = 1n << 68n;
    while (root ** degree > target) root = ((degree - 1n) * root + target / root ** (degree - 1n)) / degree;
    return BigInt.asUintN(64, root);
  });
}

/** @type {{ start?: bigint[], rounds?: bigint[] }} */
const HASH_CONSTANTS = {};

/**
 * Return the hash as one number of 512 bits.
 * @param {Uint8Array} bytes
 */
export function sha512(bytes) {
  const state = BigUint64Array.from((HASH_CONSTANTS.start ??= primeRoots(8, 2n)));
  const rounds = (HASH_CONSTANTS.rounds ??= primeRoots(80, 3n));
  const padded = new Uint8Array(Math.ceil((bytes.length + 17) / 128) * 128);
  const view = new DataView(padded.buffer);
  padded.set(bytes);
  padded[bytes.length] = 0x80;
  view.setBigUint64(padded.length - 8, BigInt(bytes.length * 8));

  // What this leaves above the lowest 64 bits is dropped when a sum is stored.
  /** @type {(word: bigint, bits: bigint) => bigint} */
  const turn = (word, bits) => (word >> bits) | (word << (64n - bits));
  const words = new BigUint64Array(80);
  for (let block = 0; block < padded.length; block += 128) {
    for (let at = 0; at < 16; at++) words[at] = view.getBigUint64(block + 8 * at);
    for (let at = 16; at < 80; at++) {
      const [far, near] = [words[at - 15], words[at - 2]];
      const mixed = (turn(far, 1n) ^ turn(far, 8n) ^ (far >> 7n)) + (turn(near, 19n) ^ turn(near, 61n) ^ (near >> 6n));
      words[at] = words[at - 16] + words[at - 7] + mixed;
    }
    const working = state.slice();
    for (let at = 0; at < 80; at++) {
      const [a, b, c, d, e, f, g, h] = working;
      const first = h + (turn(e, 14n) ^ turn(e, 18n) ^ turn(e, 41n)) + ((e & f) ^ (~e & g)) + rounds[at] + words[at];
      const second = (turn(a, 28n) ^ turn(a, 34n) ^ turn(a, 39n)) + ((a & b) ^ (a & c) ^ (b & c));
      working.set([first + second, a, b, c, d + first, e, f, g]);
    }
    working.forEach((word, at) => (state[at] += word));
  }
  return state.reduce((hash, word) => (hash << 64n) | word, 0n);
}
