types:
  storyteller: {one_of: [gm, players]}

tables:
  disasters:
    title: Scale of a Disaster
    heading: Scale
    source: &transcribed Fan transcription, not checked against print
    columns:
      goals: {type: int, min: 1, label: Goals}
      gm_goals: {type: int, min: 0, label: Set by the GM}
    rows:
      minor: [3, 2]
      major: [9, 6]

  aftermath:
    title: The Aftermath
    source: *transcribed
    by:
      scale: {type: disasters, label: Disaster}
      met: {type: int, min: 0, label: Goals}
    columns:
      narrator: {type: storyteller, label: Narrator}
      embellish: {type: bool, label: Embellished}
    rows:
      - [minor, 0, gm, no]
      - [minor, 1, gm, yes]
      - [minor, 2, players, yes]
      - [minor, 3+, players, no]
      - [major, 0–1, gm, no]
      - [major, 2–4, gm, yes]
      - [major, 5–7, players, yes]
      - [major, 8+, players, no]

rules:
  disaster:
    title: Disasters
    about: >-
      Break a disaster into **goals**. The GM usually sets most, and the players think up the rest. Once every goal is
      won or lost, the number met decides who narrates the aftermath.
    source: Rules text
    notes:
      - A goal takes a plan and a won roll, or a scene of its own.
    inputs:
      scale: disasters
      met: {type: int, min: 0, label: Goals met}
    require:
      met <= scale.goals: A $(scale) disaster has only $(scale.goals) goals to meet.
    steps:
      ending: {label: The aftermath, formula: "aftermath(scale, met)"}
    returns:
      goals: scale.goals
      gm_goals: scale.gm_goals
      narrator: ending.narrator
      embellish: ending.embellish
    examples:
      - {given: {scale: minor, met: 0}, expect: {goals: 3, gm_goals: 2, narrator: gm, embellish: no}}
      - {given: {scale: minor, met: 3}, expect: {narrator: players, embellish: no}}
      - {given: {scale: major, met: 4}, expect: {goals: 9, gm_goals: 6, narrator: gm, embellish: yes}}
      - {given: {scale: major, met: 5}, expect: {narrator: players, embellish: yes}}
      - {given: {scale: minor, met: 4}, error: only 3 goals}
