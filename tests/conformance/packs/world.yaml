# The base for most cases: some types, options, tables and rules for a formula to use.
format: 1
title: World
types:
  distance: {units: {ft: 1, feet: 1, mile: 5280, miles: 5280, in: 1/12}}
  weight: {units: {lb: 1}}
  rank: {units: {d: 1}, whole: yes}
  ground: {one_of: [spikes, earth, water]}
  answer: {one_of: [yes, no, Not likely, d8, 3]}
  kit: {fields: {load: int, spare: {type: int or none, default: none}}}
options:
  bonus: {type: int, default: 2}
  nothing: {type: int or none, default: none}
  five: {type: int or none, default: 5}
  bag: {type: kit, default: {load: 1, spare: 4}}
  hit: {type: dice, default: 2d6+1}
  soil: {type: ground, default: earth}
tables:
  sizes:
    columns: {span: int}
    rows: {Small: 1, Big: 4, Very Big: 9}
  falling:
    by: {height: distance}
    columns: {hurt: int}
    rows: {up to 10 ft: 1, up to 50 ft: 4, over 50 ft: 8}
  sky:
    rows: [Dry, Rain, Storm]
rules:
  less:
    inputs: {a: int, b: {type: int, default: 1}}
    formula: a - b
  pair:
    inputs: {a: int}
    returns: {low: a, high: a + 1}
