format: 1
title: Lantern Moor
markup: markdown
about: >-
  For three hundred years the Lantern has burned on the far side of the moor, and the dead have walked toward it and
  troubled nobody. Nine nights ago it went out. Now they walk toward the next brightest thing, which is the village of
  Hearthend. **Carry a live ember** from the inn's fire along $(causeway) of sunken causeway, and **light the Lantern**
  before the seventh night is over.
notes:
  - An evening's game for a GM and two to four players. Bring a d4, two d6, a d8, a d10, a d12 and a pack of cards.
  - For a d3, roll a d6, halve it and round up.
  - Make heroes, visit the shop and hear a reading. Then each day has an omen, a march, an encounter and a camp.
credit: An original game that comes with rulec.
theme: {preset: parchment, logo: art/logo.svg}

# The chapters are the numbered files beside this one. Each can use what the others define.

types:
  distance: {units: {mile: 1, miles: 1}, whole: yes}
  money:
    about: Ten coppers make a silver piece, and ten silver a gold.
    units: {cp: 1, sp: 10, gp: 100}
    whole: yes
    mixed: yes                      # 135 cp prints as 1 gp 3 sp 5 cp.
  bonus: {type: -2..4, signed: yes}

options:
  causeway:
    title: The Causeway
    about: The way from Hearthend to the Lantern. Shorten it for a gentler game.
    type: distance
    default: 30 miles
