format: 1
title: Shop
types:
  money: {units: {pp: 10, gp: 1, sp: 0.1, cp: 0.01}, mixed: [gp, sp, cp]}
  height: {units: {in: 1, ft: 12}, whole: yes, mixed: yes}
  span: {units: {day: 1, days: 1, week: 7, weeks: 7}, mixed: yes, signed: yes}
  load: {units: {oz: 1, lb: 16, stone: 224}, mixed: [stone, lb]}
  area: {units: {sq ft: 1, sq yd: 9, m2: 11}}
  goods: weapons or gear
tables:
  weapons:
    columns: {cost: money, damage: dice, breaks: number, motto: text}
    rows:
      Sword: [10 gp 5 sp, 1d8+2*, 5%, Sharp*]
      Axe: [4 gp†, d6, 12.5%‡, Heavy]
  gear:
    columns: {cost: money, bulk: int or none, motto: text}
    rows:
      Ale: [5 cp, "—*", $(d4) pints]
      Torch: [1 cp, 1**, Bright]
      Ruby: [2 pp, 0, Red]
      10 foot pole: [2 sp, 3, Long]
      foot pole: [1 sp, 1, Short]
  statures:
    by: {tall: height}
    labels: {over 6 ft: Giant}
    rows: {up to 4 ft 6 in: short, 4 ft 7 in–6 ft: medium, over 6 ft: tall}
  wounds:
    by: {left: {type: number, min: 0, max: 100%}}
    rows: {under 25%: grave, 25–50%: bad, over 50%: light}
rules:
  price:
    inputs: {amount: {type: money, default: 1 gp 5 sp}}
    steps: {words: {text: $(amount)}}
    returns: words
  lasting:
    inputs: {time: span}
    steps: {words: {text: $(time)}}
    returns: words
  weighing:
    inputs: {weight: load}
    steps: {words: {text: $(weight)}}
    returns: words
  share:
    inputs: {part: {type: number, default: 10%}}
    steps: {words: {text: $(part)}}
    returns: words
  field: {inputs: {size: {type: area, max: 100}}, formula: size}
  packed: {inputs: {basket: list of goods}, formula: basket}
  bill: {inputs: {basket: list of weapons or gear}, formula: sum(item.cost for item in basket)}
  motto: {inputs: {item: goods}, formula: item.motto}
