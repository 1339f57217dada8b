format: 1
title: Hoards
types:
  money:
    units: {cp: 1, sp: 10, gp: 100, pp: 1000}
    mixed: [gp, sp, cp]
    whole: yes
tables:
  lairs:
    columns: {copper: dice, silver: dice, jewel: {type: number, label: Chance of a jewel}}
    rows:
      den: [3d6, d6, 5%]
      vault: [2d6 × 100, 3d6 × 10, 25%]
rules:
  hoard:
    about: Roll the coins, and d100 for a jewel worth 5 pp. Share the total evenly.
    inputs: {lair: lairs, heroes: 1..8}
    steps:
      coins: roll(lair.copper) * 1 cp + roll(lair.silver) * 1 sp
      total: coins + (if d100 <= lair.jewel * 100 then 5 pp else 0 cp)
    returns: {total: total, share: floor(total / heroes)}
    examples:
      - {given: {lair: vault, heroes: 4}, dice: [3, 4, 2, 3, 5, 25], expect: {total: 67 gp, share: 16 gp 7 sp 5 cp}}
      - {given: {lair: den, heroes: 1}, of: total, mean: 295.5}
