# What is printed. No figure is typed here: each comes from the chapters, so a house rule reaches every sheet.

sheets:
  reference:
    title: The Adventure

  screen:
    title: GM Screen
    layout: screen
    panels:
      - title: A Day on the Moor
        show:
          - title: Each Day
            text: |
              1. **Dawn.** Turn up an omen.
              2. **March.** Roll the weather, and test the guide.
              3. **Dusk.** Roll an encounter.
              4. **Camp.** Heal, and roll for the ember.
          - {rule: march, inputs: no}
          - {table: weather, chances: no}
          - landmarks
          - {rule: camp, inputs: no}
          - embers
          - image: art/map.svg
      - title: What You Meet
        show:
          - encounters
          - together: [beasts, restless]
            title: Beasts and the Restless Dead
          - sights
          - {rule: traveller}
          - names
          - together: [manners, trades]
          - wants
          - pockets
      - title: Risks and Fights
        show:
          - {rule: test, inputs: no}
          - outcomes
          - {rule: strike, inputs: no}
          - {rule: fight, inputs: no}
          - {table: bestiary, columns: [hp, guard, skill, damage, hoard]}
          - {rule: loot, inputs: no}
          - hoards
      - title: The Lantern
        show:
          - rumours
          - truths
          - weaknesses
          - {rule: last_stand, inputs: no}
          - endings

  players:
    title: Players' Handout
    audience: players
    panels:
      - title: The Road
        show:
          - image: art/map.svg
            about: The Lantern lies $(causeway) from Hearthend. Light it before the seventh night is over.
      - title: Your Hero
        show:
          - callings
          - {rule: new_hero, inputs: no}
          - names
          - pockets
          - shop
      - title: How to Play
        show:
          - {rule: test, inputs: no}
          - outcomes
          - {rule: strike, inputs: no}
          - {rule: fight, inputs: no}
          - {rule: camp, inputs: no}
          - embers

  monsters:
    title: Monster Cards
    layout: cards
    back: art/back.svg
    show:
      - table: bestiary
        stats: [hp, guard, skill, damage]
        columns: [art, hoard]
        each:
          - text: "*$(nature)*"

  omens:
    title: The Deck of Omens
    layout: cards
    audience: players
    back: art/back.svg
    show:
      - table: omens
        about: no
        columns: [art]
        each:
          - {when: cast == fair, text: "**A fair omen.**"}
          - {when: cast == ill, text: "**An ill omen.**"}
          - text: $(meaning)
