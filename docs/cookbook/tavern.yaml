format: 1
title: Tavern
tables:
  folk:
    rows: [elf, dwarf, heiress, unicorn trader]
  pets:
    rows: [wolf, goose, owl]
  troubles:
    rows: [debts, gout, a twin, a curse]
rules:
  patron:
    about: Roll for who it is, for d4 pets of one kind, and for two different troubles. Toss a coin for the seat.
    steps:
      who: capital(a(roll(folk)))
      company: counted(d4, roll(pets))
      seat: pick("fire", "door")
      woes: join(rolls(troubles, 2, different = yes), ", ", last = " and ")
      line:
        text: $(who) sits by the $(seat) with $(company), complaining of $(woes).
    returns: line
    examples:
      - dice: [3, 3, 2, 1, 2, 4]
        expect: An heiress sits by the fire with 3 geese, complaining of gout and a curse.
      - dice: [4, 1, 1, 2, 1, 3]
        expect: A unicorn trader sits by the door with 1 wolf, complaining of debts and a twin.
