format: 1
title: Hoards
tables:
  hoard:
    rows: [Nothing, A box of $(roll(gems))]
  gems:
    rows: [jet, opal]
sheets:
  loot: {show: [hoard]}
