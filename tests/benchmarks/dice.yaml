format: 1
title: Dice for the benchmarks
tables:
  cards:
    columns: {rank: int}
    rows:
      AS | AH | AD | AC: 1
      2S | 2H | 2D | 2C: 2
      3S | 3H | 3D | 3C: 3
      4S | 4H | 4D | 4C: 4
      5S | 5H | 5D | 5C: 5
      6S | 6H | 6D | 6C: 6
      7S | 7H | 7D | 7C: 7
      8S | 8H | 8D | 8C: 8
      9S | 9H | 9D | 9C: 9
      10S | 10H | 10D | 10C: 10
      JS | JH | JD | JC: 11
      QS | QH | QD | QC: 12
      KS | KH | KD | KC: 13
rules:
  six_cards: {formula: "sum(card.rank for card in draw(cards, 6))"}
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
