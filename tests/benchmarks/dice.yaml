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
