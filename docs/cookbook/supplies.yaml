format: 1
title: Supplies
tables:
  stocks:
    columns: {sides: int}
    rows: {empty: 0, d4: 4, d6: 6, d8: 8}
rules:
  use:
    about: Roll the stock's die. On a 1 or 2, it drops to the next smaller die.
    inputs: {stock: stocks}
    require:
      stock != stocks.empty: There is none left.
    formula: if d(stock.sides) <= 2 then shift(stock, -1) else stock
    examples:
      - {given: {stock: d8}, dice: [2], expect: d6}
      - {given: {stock: d4}, of: result == stocks.empty, chance: 1/2}
      - {given: {stock: empty}, error: none left}
  lasts:
    about: Use it until it is gone, and count the uses.
    inputs: {stock: stocks}
    steps:
      wear:
        start: {left: stock, uses: 0}
        while: left != stocks.empty
        next: {left: use(left), uses: uses + 1}
      uses: wear.uses
    returns: uses
    examples:
      - {given: {stock: d6}, dice: [5, 1, 3, 2], expect: 4}
      - {given: {stock: d8}, of: result, mean: 9, within: 0.001}
