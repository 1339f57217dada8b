# How it ends. `secret: yes` keeps a table out of everything that is made for players.

tables:
  truths:
    title: What Really Happened
    secret: yes
    about: >-
      Maud Tarrow put the Lantern out herself. Her son Wick drowned in November, and she could not bear to watch him
      walk into the light and be gone. He sits with her in the lamp room, dripping, in a new coat. She will not stand
      aside for threats. Roll before play for what would move her.
    rows:
      - Wick wants to go, and has not dared to tell her. He would tell a stranger.
      - She believes that he blames her for the ice. He only went out on it to fetch her hat.
      - She will light it herself, if one of the heroes stays on as keeper so that she can go with him.
      - The King promised to make Wick warm again. Make him admit in her hearing that he cannot.

  weaknesses:
    title: The King's Weakness
    secret: yes
    about: >-
      The dark has given the Drowned King a kingdom, and he means to keep it. Roll before play, and let the first
      creature that the heroes spare give it away. Using it halves his HP.
    rows:
      - His name was Osric the Unready Swimmer. It is cut over the church door at Amblesea.
      - He must bow to any bell, and cannot guard himself while he does.
      - The eels of his crown would leave him for a honey cake.
      - He died owing the ferryman, and shrinks from anyone who offers to pay his fare.

  endings:
    title: The Lighting
    about: >-
      At the causeway's end are ninety steps and a cold lamp, and on the lowest step sits the Drowned King. Get past
      him, climb, and set the ember to the lamp. The ending depends on which night it is.
    by: {night: {type: int, min: 1}}
    columns: {ending: text}
    labels: {8+: Too late}
    rows:
      1–5: The dead turn like barley in the wind. Hearthend never quite believes that it was in danger.
      6: They turn back at the last fields. Nothing will grow there again, but you will never pay for a drink.
      7: They turn back from the very doors. Each hero names a neighbour who had already opened one.
      8+: The light shows a long line coming over the moor from Hearthend. You know every face.

rules:
  last_stand:
    title: Facing the King
    secret: yes
    about: >-
      Fight him as you would anything else, at half his HP if the heroes have used his weakness. Alone and without it, a
      hero will almost surely die.
    inputs:
      hero: callings
      weakened: {type: bool, default: no}
    steps:
      king: bestiary.drowned_king
      foe: with(king, hp = if weakened then floor(king.hp / 2) else king.hp)
      won: fight(hero, foe).won
    returns: won
    examples:
      - name: Blows of 8 and 5 finish a weakened king
        given: {hero: Warden, weakened: yes}
        dice: [4, 3, 8, 1, 1, 6, 6, 5]
        expect: yes
