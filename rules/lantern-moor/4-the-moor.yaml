# A day on the causeway: the weather, the march, what you meet, and the camp.

tables:
  weather:
    title: Weather
    roll: 2d6
    chances: yes
    columns:
      sky: text
      pace: distance
      danger: {type: 0..3, signed: yes}
      wet: bool
    rows:
      2–3: [Sleet that comes in sideways, 4 miles, +1, yes]
      4–5: [Thin rain and curlews, 6 miles, 0, yes]
      6–8: [Low cloud the colour of a knife, 6 miles, +1, no]
      9–10: [Hard bright frost, 8 miles, 0, no]
      11–12: [Fog with voices in it, 4 miles, +3, no]

  landmarks:
    title: Along the Causeway
    about: Play each place as the heroes come to it.
    by: {gone: {type: distance, min: 0, label: Miles gone}}
    columns: {place: text, scene: text}
    rows:
      up to 5 miles: [The Last Fields, Every scarecrow has been turned to face the village.]
      up to 11 miles: [Gallows Ford, The bridge is down. Test Brawn to wade it with the ember held high.]
      up to 17 miles: [The Kettle Stones, A fire burns in the ring. A light from it costs one happy memory.]
      up to 23 miles: [Sunken Amblesea, The road runs over the rooftops. Test Nerve when the church bell rings below.]
      over 23 miles: [The Queue, The dead stand along the road in hundreds. They ask politely which way to go.]

  sights:
    title: Sights
    rows:
      - a row of $(2d4) boots, all pointing home
      - a table laid for supper in a foot of water
      - a milestone that gives the distance to your own grave
      - a drowned pony, its saddlebag holding $(roll(pockets))
      - your own camp of last night, still smoking
      - a dead woman who thinks that you are her children, and late

  beasts:
    title: Beasts
    roll: d8
    rows:                           # `counted` and `a` see to the grammar, and a misspelt creature stops the build.
      1–2: $(counted(d6, bestiary.gallows_crow))
      3–4: $(counted(d4, bestiary.fen_wolf))
      5–6: $(counted(d3, bestiary.bog_thief))
      7: $(a(bestiary.elder_eel))
      8: $(a(bestiary.peat_hag))

  restless:
    title: The Restless Dead
    roll: d8
    rows:
      1–3: $(counted(d4, bestiary.corpse_candle))
      4–6: $(counted(d3, bestiary.tanned_man))
      7: $(a(bestiary.unshriven_knight))
      8: $(a(bestiary.church_grim))

  encounters:
    title: Encounters
    about: Roll once a day, adding the weather's danger. Most things on the moor want something more than a fight.
    roll: d8
    modifier: 0..3
    rows:
      1–2: $(roll(sights))
      3–4: $(traveller())
      5–6: $(roll(beasts))
      7–9: $(roll(restless))
      10+: $(roll(restless)), closing in on $(traveller())
    examples:
      - {dice: [5, 3, 2], expect: {result: 2 Fen Wolves}}
      - given: {modifier: 3}
        dice: [7, 7, 11, 1, 2, 1]
        expect:
          result: an Unshriven Knight, closing in on Kit, an anxious shepherd who wants to be walked home before dark

  embers:
    title: The Ember
    about: It travels in a clay pot, and leaves Hearthend blazing. If it goes out, you must beg, buy or steal new fire.
    heading: State
    columns: {die: dice}
    rows: {out: 0, guttering: d4, glowing: d6, blazing: d8}

rules:
  march:
    title: The Day's March
    about: >-
      Roll the weather, then have the guide test Wits. You cover the weather's pace, or half of it on a setback. At a
      cost, it is the guide who pays.
    inputs:
      guide: callings
      helped: {type: bool, default: no}
    steps:
      today: roll(weather)
      outcome: test(guide, wits, helped)
      covered: if outcome == setback then floor(today.pace / 2) else today.pace
    returns: {sky: today.sky, danger: today.danger, wet: today.wet, outcome: outcome, covered: covered}
    examples:
      - {given: {guide: Poacher}, dice: [4, 5, 3, 2], expect: {sky: Hard bright frost, outcome: cost, covered: 8 miles}}
      - {given: {guide: Sexton}, dice: [6, 6, 3, 2], expect: {danger: 3, outcome: setback, covered: 2 miles}}

  camp:
    title: Making Camp
    about: >-
      Everyone heals 2 HP. Then roll the ember's die. On a 1 it sinks one step, and after a wet day it sinks on a 1, 2
      or 3.
    inputs:
      ember: embers
      wet: {type: bool, default: no}
    require:
      ember != embers.out: The ember is out. Find new fire.
    steps:
      sinks: roll(ember.die) <= (if wet then 3 else 1)
    returns: {ember: "if sinks then shift(ember, -1) else ember"}
    examples:
      - {given: {ember: blazing, wet: yes}, dice: [3], expect: {ember: glowing}}
      - {given: {ember: guttering}, of: sinks, chance: 1/4}
      - {given: {ember: out}, error: Find new fire}

  crossing:
    title: The Whole Crossing
    about: March day after day until $(causeway) lie behind you, and count the days. A good guide takes about six.
    inputs: {guide: callings}
    steps:
      trek:
        start: {gone: 0 miles, days: 0}
        while: gone < causeway
        next:
          gone: gone + march(guide).covered
          days: days + 1
      days: trek.days
    returns: days
    examples:
      - name: Eight miles of frost, and then half of six
        given: {guide: Warden}
        options: {causeway: 10 miles}
        dice: [4, 5, 6, 6, 3, 4, 1, 1]
        expect: 2
