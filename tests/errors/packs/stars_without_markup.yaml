format: 1
title: Marsh
tables:
  finds:
    roll: d2
    rows:
      1: A **goblin** chief
      2: Two **wolves**
