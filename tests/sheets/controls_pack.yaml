format: 1
title: Salt Road
types:
  distance: {units: {ft: 1, yd: 3}}
  crate:
    fields:
      weight: {type: 1..50}
      fragile: {type: bool, default: no}
  foe:
    fields: {hp: int}
tables:
  weather:
    roll: d6
    modifier: -2..2
    rows: {up to 2: Rain, 3-4: Wind, 5+: Sun}
  colours:
    roll: d20
    rows: {1-5: red, 6-10: green, 11-15: blue, 16-20: grey}
  strangers:
    roll: d4
    rows:
      1-4: $(d1000) riders in $(roll(colours))
  falling:
    by: {height: {type: distance, min: 0}}
    rows: {up to 10 ft: Bruised, up to 30 ft: Broken, over 30 ft: Dead}
  tracks:
    roll: d4
    by: {ground: {one_of: [sand, rock]}}
    across: [sand, rock]
    rows:
      1-2: [Hooves, Nothing]
      3-4: [Boots, Scratches]
  goods:
    columns: {price: int}
    rows: {Ale: 2, Rope: 5, 10 ft pole: 1}
  beasts:
    columns: {hp: int}
    rows: {Jackal: 4, Lion: 20}
  fates:
    deck: yes
    weight: copies
    columns: {copies: int}
    rows: {The Sun: 2, The Well: 1}
rules:
  attack:
    inputs:
      skill: {type: 0..5, about: From the character sheet.}
      aimed: {type: bool, default: no}
      cover: {one_of: [open, partial], default: open}
    steps:
      total: 2d6 + skill + (if aimed then 2 else 0) - (if cover == partial then 3 else 0)
    returns: if total >= 8 then "Hit" else "Miss"
  burst:
    steps: {first: d6}
    returns: if first == 6 then first + d8 else first
  load:
    inputs:
      crates: list of crate
      share: {type: number, default: 1}
      limit: {type: int or none, default: 90}
    steps:
      total: sum(each.weight * (if each.fragile then 2 else 1) for each in crates) * share
    require:
      limit == none or total <= limit: The mule sits down.
    returns: total
  bill:
    inputs: {basket: list of goods}
    returns: sum(each.price for each in basket)
  wound:
    inputs:
      target: foe
      spare: {type: crate or none, default: none}
    returns: target.hp - (if spare == none then 1 else spare.weight)
  lion:
    returns: wound(beasts.lion)
