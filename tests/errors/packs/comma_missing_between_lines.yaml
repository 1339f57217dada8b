format: 1
title: T
tables:
  meet:
    rows: [
      Wolf,
      Bear
      Troll,
    ]
