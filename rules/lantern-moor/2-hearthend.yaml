# The village: what it sells, and the people who stray from it.

tables:
  shop:
    title: Widow Garrick's Shop
    about: She gives no credit to anyone who is going that way.
    heading: Goods
    columns: {cost: money, use: text}
    rows:
      Oil Flask: [6 sp, Pour it on at camp to raise the ember one step.]
      Poultice: [4 sp 5 cp, Heals d6 HP. Smells like a drain.]
      Salt Pouch: [3 sp, The dead will not cross a line of it until it rains.]
      Rope: [2 sp 5 cp, Fifty feet. Helps anyone who is sinking.]
      Handbell: [8 sp, Helps the guide in fog.]
      Boar Spear: [1 gp 5 sp, Your damage becomes d10.]
      Honey Cake: [4 cp, Buys a rumour from a traveller or a moment from a beast.]

  names:
    title: Names
    rows: [Alder, Bryony, Col, Dorcas, Emmet, Fenna, Gil, Hester, Ivo, Jennet, Kit, Lovell]

  manners:
    title: Manners
    rows: [anxious, hoarse, honest, one-eyed, sleepless, unhurried, giggling, overdressed]

  trades:
    title: Trades
    rows: [eel-catcher, shepherd, pedlar, pilgrim, deserter, midwife, tax collector, grave robber]

  wants:
    title: Wants
    rows:
      - to be walked home before dark
      - a coal from your ember
      - help in finding one particular corpse
      - to sell you a map that is nearly right
      - a letter carried to the Lantern's keeper
      - to be told that they are still alive

  pockets:
    title: Pockets
    rows:
      - a key to a drowned house
      - a tin whistle
      - half a wedding ring
      - a child's boot
      - a jar of leeches
      - a candle that has never been lit
      - a list of names with one crossed out
      - a very good cheese

  rumours:
    title: Rumours
    about: All of them are true, more or less.
    rows:
      - Maud Tarrow has kept the Lantern for thirty years and never once let it smoke.
      - The keeper's boy went through the ice in November.
      - The keeper bought no oil last month, but she did buy a child's coat.
      - The Drowned King was the only one of the dead who would never walk to the light.
      - The dead cannot refuse a thing that is asked of them by name.
      - There is always a fire at the Kettle Stones, and nobody knows who feeds it.

rules:
  buy:
    title: Buying
    about: Pool your coins, add up the basket and take your change.
    inputs:
      basket: list of shop
      purse: money
    require:
      bill <= purse: Widow Garrick gives no credit.
    steps:
      bill: sum(item.cost for item in basket)
    returns: {bill: bill, change: purse - bill}
    examples:
      - given: {basket: [2 Oil Flasks, Rope, 3 Honey Cakes], purse: 2 gp}
        expect: {bill: 1 gp 5 sp 7 cp, change: 4 sp 3 cp}
      - {given: {basket: [Boar Spear], purse: 1 gp 4 sp}, error: no credit}

  traveller:
    title: A Traveller
    about: Roll once each on Names, Manners, Trades and Wants. Anyone who is treated kindly shares a rumour, and a fire.
    steps:
      name: roll(names).result
      sort:
        text: $(roll(manners)) $(roll(trades))
      want: roll(wants).result
      line:
        text: $(name), $(a(sort)) who wants $(want)
    returns: line
    examples:
      - {dice: [8, 3, 8, 2], expect: "Hester, an honest grave robber who wants a coal from your ember"}
      - {dice: [3, 4, 1, 1], expect: "Col, a one-eyed eel-catcher who wants to be walked home before dark"}
