# What lives on the moor, what used to, and how to fight it.

types:
  # Callings and creatures both have these columns, so a row of either table will do for a fighter.
  fighter:
    about: Anyone with HP to lose, a Guard to beat, a Skill to add and damage to deal.
    fields:
      hp: {type: int, label: HP}
      guard: int
      skill: int
      damage: dice

tables:
  bestiary:
    title: Bestiary
    notes:
      - "* On the die's highest face, you are also dragged off the causeway. Test Brawn to climb back."
    heading: Creature
    columns:
      hp: {type: int, label: HP}
      guard: int
      skill: bonus
      damage: dice
      hoard: hoards
      nature: text
      art: image
    rows:
      Gallows Crow: [2, 8, 0, d4, scraps, Speaks only the last words of people it has eaten., art/gallows-crow.svg]
      Fen Wolf: [6, 8, +1, d6, scraps, Has been living on the dead and would like something warm., art/fen-wolf.svg]
      Bog Thief: [7, 8, +1, d6, purse, Walks on stilts and apologises throughout., art/bog-thief.svg]
      Elder Eel: [12, 7, +1, d8*, purse, Lies across the road and is often taken for a part of it., art/elder-eel.svg]
      Peat Hag:
        [14, 8, +2, d6, grave goods, Will trade fire for a tooth and knows what to do with teeth., art/peat-hag.svg]
      Corpse Candle:
        [3, 10, 0, d4, scraps, Does a fair likeness of the Lantern over the deepest water., art/corpse-candle.svg]
      Tanned Man: [9, 7, 0, d6, purse, Still wears the noose and wants only to hold your ember., art/tanned-man.svg]
      Unshriven Knight:
        [14, 9, +2, d8, grave goods, Bars the way until somebody hears his whole confession., art/unshriven-knight.svg]
      Church Grim:
        [12, 9, +2, d6, scraps, Guards a sunken churchyard and has never been told he is a good dog., art/church-grim.svg]
      Drowned King:
        [26, 9, +2, d10*, ransom, Wears a crown of live eels and has never had so many subjects., art/drowned-king.svg]

  hoards:
    title: Loot
    about: Roll once for a whole group. It is on them, near them or in them.
    heading: Hoard
    columns: {copper: dice, silver: dice, gold: dice, keepsake: number}
    rows:
      scraps: [2d6, 0, 0, 10%]
      purse: [3d6, 2d6, 0, 30%]
      grave goods: [0, 3d6, d4, 50%]
      ransom: [0, 2d6 × 10, 4d6, 100%]

rules:
  prey:
    title: Who Is Attacked?
    about: The moor goes for whoever has the fewest HP, and on a tie for whoever walks in front.
    inputs:
      party: {type: list of callings, about: In marching order and unhurt.}
    require:
      length(party) > 0: Somebody has to be there.
    formula: least(hero.hp for hero in party)
    examples:
      - {given: {party: [Peat-cutter, Poacher, Warden]}, expect: Poacher}

  strike:
    title: Striking
    about: Roll 2d6 and add your Skill. If that reaches the target's Guard, roll your damage and take it from their HP.
    inputs: {attacker: fighter, target: fighter}
    formula: if 2d6 + attacker.skill >= target.guard then roll(attacker.damage) else 0
    examples:
      - {given: {attacker: Warden, target: Fen Wolf}, dice: [2, 4, 7], expect: 7}
      - {given: {attacker: Warden, target: Fen Wolf}, dice: [2, 3], expect: 0}
      - name: 26 throws in 36 hit, for 4½ each
        given: {attacker: Warden, target: Fen Wolf}
        of: result
        mean: 13/4

  fight:
    title: A Fight to the Death
    about: >-
      The causeway is one person wide, so fights are one against one. Each round the hero strikes, and then the foe, if
      it still stands. Between rounds, you may test Brawn to change places with a friend, or Wits to run.
    inputs:
      hero: fighter
      foe: fighter
      wounds: {type: int, min: 0, default: 0, about: The HP that the hero has already lost.}
    require:
      wounds < hero.hp: The dead do not fight on your side.
    steps:
      duel:                         # With no `for`, it goes on while both stand. Here nobody runs.
        start:
          mine: {label: Hero's HP, formula: hero.hp - wounds}
          theirs: {label: Foe's HP, formula: foe.hp}
          rounds: 0
        while: mine > 0 and theirs > 0
        steps:
          dealt: strike(hero, foe)
          taken: if dealt < theirs then strike(foe, hero) else 0
        next:
          mine: max(mine - taken, 0)
          theirs: max(theirs - dealt, 0)
          rounds: rounds + 1
    returns:
      won: duel.mine > 0
      hp: {label: HP left, formula: duel.mine}
      rounds: duel.rounds
    examples:
      - name: The Warden misses, is bitten for 4, and then kills
        given: {hero: Warden, foe: Fen Wolf}
        dice: [1, 2, 4, 4, 4, 3, 3, 6]
        expect: {won: yes, hp: 6, rounds: 2}
      - name: When the first hit decides it, striking first is worth a lot
        given: {hero: Sexton, wounds: 13, foe: {hp: 1, guard: 8, skill: +1, damage: d4}}
        of: won
        chance: 12/17               # Each hits 7 times in 12, and 7/12 ÷ (1 − 5/12 × 5/12) is 12/17.

  loot:
    title: Searching the Fallen
    about: >-
      Roll the copper, silver and gold of the creature's hoard. Share it evenly, and leave what is over for the dead.
      Then roll a d10 for the keepsake, counting each pip as 10%. If you are within its chance, roll on Pockets.
    inputs:
      creature: bestiary
      heroes: {type: 1..6, default: 1}
    steps:
      hoard: creature.hoard
      total: roll(hoard.copper) * 1 cp + roll(hoard.silver) * 1 sp + roll(hoard.gold) * 1 gp
      keepsake: if d10 * 10% <= hoard.keepsake then roll(pockets).result else "nothing"
    returns: {total: total, share: floor(total / heroes), keepsake: keepsake}
    examples:
      - given: {creature: Bog Thief, heroes: 3}
        dice: [6, 5, 3, 6, 6, 3, 8]
        expect: {total: 1 gp 3 sp 4 cp, share: 4 sp 4 cp, keepsake: a very good cheese}
      - {given: {creature: Peat Hag}, of: total, mean: 355}
