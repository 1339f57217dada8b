format: 1
title: T
tables:
  loot:
    roll: d2
    rows:
      1: [Rare]
      2: Common
