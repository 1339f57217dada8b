# Names that a target language reserves or inherits, and names outside ASCII.
format: 1
title: Names
types:
  word: {one_of: [constructor, class, toString, __proto__, valueOf, "10", "2"]}
  place: {one_of: [Straße, Éclair, ΟΔΟΣ, Żółć, Dead Calm, 竜]}
  box: {fields: {constructor: int, class: text, prototype: int, length: int}}
tables:
  class:
    columns: {new: int, this: text}
    rows: {constructor: [1, a], __proto__: [2, b], hasOwnProperty: [3, c]}
  typeof:
    by: {var: text}
    rows: {constructor: own, __proto__: odd, Ärger: upper, otherwise: other}
  tiere:
    columns: {größe: int}
    rows: {Bär: 3, Éléphant: 9, Weißer Hai: 7}
rules:
  constructor:
    inputs: {class: int, function: int, lambda: int, arguments: int}
    steps: {let: class + function, eval: let * lambda, undefined: eval - arguments, self: undefined + 1}
    returns: {constructor: let, class: eval, await: self}
  import: {inputs: {x: word}, formula: "position(x)"}
  visit: {inputs: {x: place}, formula: x}
  open: {inputs: {x: box}, formula: x}
  größer: {inputs: {höhe: int}, formula: höhe + 1}
