# Each rule takes an explanation down a path that the bundled games seldom take.
format: 1
title: Tales
types:
  distance: {units: {ft: 1, yd: 3}}
  fighter: {fields: {name: text, might: int, brave: {type: bool, default: no}}}
  mover: {fields: {might: int, speed: int}}
  gear: weapons or shields
options:
  gritty: {type: bool, default: yes}
  toll: {type: int, default: 4}
tables:
  weapons:
    columns: {weight: int, sharp: bool, cry: text}
    rows:
      long_sword: [3, yes, Have at you]
      club: [5, no, $(d4) thumps]
      "𝔘 dagger": [1, yes, A cry that runs to more than thirty letters]
  shields:
    columns: {weight: int}
    rows: {buckler: 2, tower: 9}
  beasts:
    columns: {might: int, arms: weapons, speed: {formula: might * 2}}
    rows: {wolf: [2, club], cave_bear: [6, long_sword]}
  omens:
    deck: yes
    columns: {luck: int}
    rows: {Crow: -1, Moon: 0, Tower: 2}
  weather:
    roll: d6
    rows: {1–3: Dry, 4–5: Rain for $(d4) days, 6: "$(rolls(weather, 2, different = yes))"}
rules:
  lucky: {steps: {hit: d2 == 1, fate: dF, code: d66}, returns: [hit, fate, code]}
  sides:
    inputs: {p: bool, q: bool, r: bool or none, n: -3..9}
    steps:
      both: p and (q or n > 2) and not q
      either: (not p) or (q and n < 5) or n == 7
      ruled: not gritty or p or n + toll > 8
      rolled: p or d6 > n
      chosen: {when: {p and q: 1, not p and n > 3: n + toll, r == yes or q: d4, otherwise: 0}}
    returns: [both, either, ruled, rolled, chosen]
  armed:
    inputs: {held: weapons, spare: weapons or none, kit: gear, pet: beasts}
    steps:
      weight: held.weight
      load: kit.weight + pet.speed
      lent: pet.arms.weight + weapons.long_sword.weight + shields.tower.weight
      carried: kit.weight
      keen: held.sharp and pet.arms.sharp
      loud: held.cry == "Have at you"
      backed: spare != none and spare.weight > held.weight
      found: roll(weapons)
      heavier: found.weight > held.weight or found == held
    returns: [weight, load, lent, carried, keen, loud, backed, heavier]
  duel:
    inputs: {hero: fighter, foes: list of fighter, runner: mover, word: {type: text, default: halt}}
    steps:
      edge: hero.might - runner.speed
      same: hero == fighter(name = word, might = edge, brave = hero.brave)
      named: hero.name == word
      bold: with(hero, might = edge + 1)
      inner: sides(hero.brave, named, none, 2)
    returns: [edge, same, named, bold, inner]
  march:
    inputs: {days: 0..4, pace: {type: distance, default: 10 ft}}
    steps:
      trip:
        for: day in 1..days
        start: {gone: 0 ft, tired: 0}
        while: tired < 5
        steps:
          sky: roll(weather)
          fight:
            start: {left: d4}
            while: left > 0
            next: {left: left - d2}
        next: {gone: gone + pace, tired: tired + day}
      far: trip.gone > 7 yd
      cards: draw(omens, 2)
    returns: [far, cards]
  crowd:
    inputs: {size: {type: int, default: 11000}}
    formula: sum(d6 for each in 1..size)
