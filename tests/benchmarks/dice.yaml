format: 1
title: Dice for the benchmarks
rules:
  hits:
    inputs: {size: int, exploding: bool}
    steps:
      pool: if exploding then faces((size)d6!) else faces((size)d6)
    returns: sum(if face == 6 then 2 else if face in [2, 4] then 1 else 0 for face in pool)
  contest:
    inputs: {exploding: bool}
    formula: hits(30, exploding) - hits(20, exploding)
  strike:
    inputs: {armour: int, damage: dice}
    formula: if d20 >= armour then roll(damage) else 0
  fight:
    steps:
      bout:
        start: {mine: 25, theirs: 25}
        while: mine > 0 and theirs > 0
        steps:
          dealt: if d20 >= 13 then d8 + 1 else 0
          taken: if dealt < theirs and d20 >= 14 then d6 + 2 else 0
        next: {mine: mine - taken, theirs: theirs - dealt}
    returns: bout.mine > 0
  fight_by_rule:
    steps:
      bout:
        start: {mine: 25, theirs: 25}
        while: mine > 0 and theirs > 0
        steps:
          left: theirs - strike(13, "d8 + 1")
        next:
          theirs: left
          mine: if left > 0 then mine - strike(14, "d6 + 2") else mine
    returns: bout.mine > 0
  best_three: {formula: 10d10kh3}
  large_sum: {formula: 50d20}
  attack: {formula: 3d6 + 5}
  ability: {formula: 4d6kh3}
  damage:
    inputs: {a: int, b: int, c: int}
    formula: max(0, (a + b) * 2 - c)
  pool:
    inputs: {size: int}
    formula: (size)d6
  mixed: {formula: "sum(highest([d12, d12, d10, d10, d8, d8, d6, d4], 3))"}
  push:
    inputs: {base: int, skill: int, gear: int}
    steps:
      b: faces((base)d6)
      s: faces((skill)d6)
      g: faces((gear)d6)
      again: count(x == 6 for x in b + s + g) == 0
      b2: list(if again and x != 1 then d6 else x for x in b)
      s2: list(if again then d6 else x for x in s)
      g2: list(if again and x != 1 then d6 else x for x in g)
      successes: count(x == 6 for x in b2 + s2 + g2)
      harm: count(x == 1 for x in b2)
      wear: count(x == 1 for x in g2)
    returns: [successes, harm, wear]
