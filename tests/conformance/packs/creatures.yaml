format: 1
title: Creatures
types:
  fighter: {fields: {name: text, hp: {type: int, min: 0}, attack: dice, ac: {type: int, default: 10}}}
  weapon: {fields: {damage: dice}}
  armed: {fields: {hp: int, wields: weapon}}
  burly: {fields: {might: int, hp: int}}
  talker: {fields: {cry: text, echo: text}}
  hazard: {one_of: [poison, Dragon Breath, spells]}
  size: {one_of: [small, large]}
options:
  champion: {type: fighter, default: Ogre}
tables:
  weapons:
    columns: {damage: dice}
    rows: {Knife: d4, Club: 2d6}
  bestiary:
    columns: {hp: int, attack: dice, wields: weapons, size: size, might: {formula: hp * 2}}
    rows:
      Goblin: [4, d6, Knife, small]
      Giant Rat: [4, d4, Knife, small]
      Ogre: [12, d10, Club, large]
  guards:
    columns: {hp: int, attack: dice, ac: int}
    rows: {Captain: [9, d8, 16], Giant Rat: [5, d4, 12], Ghost: [-1, d4, 12]}
  wanderers:
    roll: d2
    columns: {name: text, hp: int, attack: dice}
    rows: {1: [Wolf, 6, d6], 2: [Bear, 15, 2d6]}
  lairs:
    columns: {keeper: fighter}
    rows: {Cave: Ogre, Gate: guards.Giant Rat}
  criers:
    columns: {cry: text, echo: text}
    rows: {Crow: [$(d6) caws, $(d4) echoes]}
  saves:
    by: {level: 1..6}
    columns: {poison: int, dragon_breath: int, spells: int}
    rows: {1-3: [12, 15, 16], 4-6: [10, 13, 14]}
  gear:
    rows: {Rope (25ft): hemp, Robe: wool, Iron Spike: iron, Lantern: brass}
rules:
  same: {inputs: {foe: fighter}, formula: foe}
  swing:
    inputs: {a: {type: fighter, default: Goblin}, b: fighter}
    formula: b.hp - roll(a.attack)
  total_hp: {inputs: {foes: list of fighter}, formula: sum(foe.hp for foe in foes)}
  hp_or_nought: {inputs: {foe: fighter or none}, formula: if foe != none then foe.hp else 0}
  strike: {inputs: {foe: armed}, formula: roll(foe.wields.damage)}
  lift: {inputs: {foe: burly}, formula: foe.might - foe.hp}
  speak: {inputs: {who: talker}, formula: who}
  hurt:
    inputs: {foe: fighter, damage: int}
    formula: with(foe, hp = foe.hp - damage)
  save:
    inputs: {level: 1..6, against: hazard}
    formula: saves(level)[against]
  weakest: {inputs: {foes: list of fighter}, formula: least(foe.hp for foe in foes).name}
  duel: {formula: "swing(champion, roll(bestiary))"}
  wear_down:
    steps:
      bout:
        for: turn in 1..2
        start: {foe: bestiary.Ogre}
        next: {foe: "with(foe, hp = foe.hp - d4)"}
    returns: bout.foe
