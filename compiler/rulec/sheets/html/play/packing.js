// Shares boxes of unlike heights among columns, so that the columns end as nearly level as they can.

/** @typedef {{ height: number, span: number }} Box `span` is how many columns it covers. */

// Only the last boxes decide how level the columns end, and so a long section costs no more for each box.
const MOST_MOVED = 14;

/**
 * Drops a box onto the columns, and gives its top.
 * @param {number[]} floors How far each column is filled. It is updated.
 * @param {Box} box
 * @param {number} column
 */
function drop(floors, { height, span }, column) {
  let top = 0;
  for (let at = column; at < column + span; at++) top = Math.max(top, floors[at]);
  floors.fill(top + height, column, column + span);
  return top;
}

/**
 * Gives each box's first column. Each goes where it is highest, and then the last few move or swap while that helps.
 * The top row stays in the designer's order, and so does each column.
 * @param {Box[]} boxes
 * @param {number} across
 */
export function chooseColumns(boxes, across) {
  const floors = Array(across).fill(0);
  let settled = [...floors];
  let firstMoved = 0;
  const columns = boxes.map((box, at) => {
    const tops = floors.slice(0, across - box.span + 1).map((_, column) => drop([...floors], box, column));
    const column = tops.indexOf(Math.min(...tops));
    const isInTopRow = drop(floors, box, column) === 0 && at === firstMoved;
    if (isInTopRow || at < boxes.length - MOST_MOVED) [settled, firstMoved] = [[...floors], at + 1];
    return column;
  });
  return [...columns.slice(0, firstMoved), ...levelled(boxes.slice(firstMoved), columns.slice(firstMoved), settled)];
}

/**
 * @param {Box[]} boxes
 * @param {number[]} columns The first choice.
 * @param {number[]} settled How far each column is filled above these boxes.
 */
function levelled(boxes, columns, settled) {
  /** @param {number[]} choice */
  function unevenness(choice) {
    if (boxes.some(({ span }, at) => choice[at] + span > settled.length)) return Infinity;
    const floors = [...settled];
    boxes.forEach((box, at) => drop(floors, box, choice[at]));
    // The longest column counts most. Squares tell apart the choices that it leaves equal.
    return Math.max(...floors) ** 2 * floors.length + floors.reduce((sum, floor) => sum + floor ** 2, 0);
  }

  let least = unevenness(columns);
  for (let start; start !== columns; ) {
    start = columns;
    for (const choice of nearbyChoices(start, settled.length)) {
      const score = unevenness(choice);
      if (score < least) [columns, least] = [choice, score];
    }
  }
  return columns;
}

/**
 * Gives every choice in which one or two boxes are elsewhere.
 * @param {number[]} columns
 * @param {number} across
 */
function* nearbyChoices(columns, across) {
  for (let first = 0; first < columns.length; first++) {
    for (let column = 0; column < across; column++) {
      if (column === columns[first]) continue;
      const moved = [...columns];
      moved[first] = column;
      yield moved;
      for (let second = first + 1; second < columns.length; second++) {
        if (columns[second] !== column) continue;
        yield moved.map((each, at) => (at === second ? columns[first] : each));
      }
    }
  }
}

/**
 * Gives each box's top, and the empty room between it and the next box or the foot of the longest column.
 * @param {Box[]} boxes
 * @param {number[]} columns
 * @param {number} across
 */
export function stack(boxes, columns, across) {
  const floors = Array(across).fill(0);
  const places = boxes.map((box, at) => ({ top: drop(floors, box, columns[at]), slack: 0 }));
  const ceilings = floors.fill(Math.max(...floors));
  for (let at = boxes.length - 1; at >= 0; at--) {
    const [from, to] = [columns[at], columns[at] + boxes[at].span];
    places[at].slack = Math.min(...ceilings.slice(from, to)) - places[at].top - boxes[at].height;
    ceilings.fill(places[at].top, from, to);
  }
  return places;
}
