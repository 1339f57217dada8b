format: 1
title: Tables that roll, for the benchmarks
tables:
  weather:
    roll: 2d6
    columns: {sky: text}
    rows:
      2 or less: Storm
      3-5: Rain
      6-8: Cloud
      9-11: Sun
      12+: Heat
  encounter:
    roll: d20
    columns: {met: text}
    rows:
      1-8: "$(2d6) goblins"
      9-14: "$(d4 + 1) wolves"
      15-19: A pedlar
      20: "A dragon with $(3d6 * 100) coins"
