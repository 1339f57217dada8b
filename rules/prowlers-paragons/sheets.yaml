# What to print. The footer gives the credit, so only the reference names the source of each rule.
sheets:
  screen:
    title: GM Screen
    layout: screen
    panels:
      - title: Challenges
        columns: 3
        show:
          - &successes {rule: successes, inputs: no, source: no}
          - &scoring {table: scoring, source: no}
          - &challenge
            rule: challenge
            inputs: no
            source: no
            example: {given: {rank: 6d, threshold: 2}, dice: [1, 2, 3, 4, 5, 6]}
          - &thresholds {table: thresholds, source: no}
          - &opposed {rule: opposed, inputs: no, source: no}
          - &narration {table: narration, source: no}
          - &challenge_odds
            grid: challenge
            title: Chance That the Actor Narrates
            about: no
            down: {rank: [3d, 6d, 9d, 12d]}
            across: {threshold: 1..5}
            cell: chance(narrator == actor)
          - &disaster {rule: disaster, inputs: no, source: no}
          - {table: disasters, source: no}
          - {table: aftermath, source: no}

      - title: Combat
        show:
          - &attack {rule: attack_damage, inputs: no, source: no}
          - &defeat {rule: condition, inputs: no, source: no}
          - {rule: energy_rank, inputs: no, source: no}
          - &cover {rule: cover, inputs: no, source: no}
          - grid: attack_damage
            title: Average Damage
            about: no
            down: {attack: [4d, 6d, 8d, 10d, 12d]}
            across: {defense: [3d, 6d, 9d, 12d]}
            cell: mean(result)
          - &scenery_attack {rule: scenery_attack, inputs: no, source: no}
          - {table: scenery, source: no}
          - &smash {rule: smash, inputs: no, source: no}
          - {table: materials, source: no}
          - &holes {table: holes, source: no}
          - {rule: breach, inputs: no, source: no}

      - title: Feats of Might
        columns: 3
        show:
          - &lift {rule: lift, inputs: no, source: no}
          - &lifting {table: lifting, source: no}
          - &leap {rule: leap, inputs: no, source: no}
          - &feats {table: feats, source: no}
          - {rule: massive_attack, inputs: no, source: no}
          - {table: massive_objects, source: no}

      - title: Hazards
        columns: 3
        show:
          - &lethal_defense {rule: lethal_defense, inputs: no, source: no}
          - {rule: fall, inputs: no, source: no}
          - {table: falling, source: no}
          - {table: surfaces, source: no, columns: [example, modifier]}
          - grid: fall
            title: Average Damage of a Fall
            about: Onto the ground, with only Toughness to defend.
            down: {distance: [10 ft, 25 ft, 50 ft, 100 ft, 250 ft]}
            across: {toughness: [3d, 6d, 9d, 12d]}
            cell: mean(damage)
          - {rule: scorch, inputs: no, source: no}
          - {table: scorchers, source: no}
          - {rule: exposure, inputs: no, source: no}
          - {table: hazard_grades, source: no, title: Grades of Hazard}
          - &suffocation {rule: suffocation, inputs: no, source: no}
          - &swimming {rule: swimming, inputs: no, source: no}

      # A spare panel, to swap in when the story calls for it.
      - title: Toxins
        show:
          - &toxin {rule: toxin, inputs: no, source: no}
          - {table: powers, source: no, columns: [damage, pages, incapacitates]}
          - {rule: poison, inputs: no, source: no}
          - {rule: caustic_gas, inputs: no, source: no}
          - grid: toxin
            title: Chance That It Takes Hold
            about: no
            given: {power: stun}
            down: {rank: [3d, 5d, 7d, 9d, 11d]}
            across: {toughness: [2d, 4d, 6d, 9d, 12d]}
            cell: chance(takes_hold)
          - {table: poisons, source: no}
          - {table: further_effects, source: no}
          - {table: diseases, source: no}
          - {table: variants, source: no, columns: [power, incapacitates, penalty, whole_issue, delayed]}

  players:
    title: Player's Guide
    audience: players
    panels:
      - title: Rolling the Dice
        show:
          - *successes
          - *scoring
          - *challenge
          - *thresholds
          - *narration
          - *challenge_odds
      - title: In a Fight
        show:
          - *opposed
          - *attack
          - *defeat
          - *lethal_defense
          - *cover
          - *scenery_attack
          - *smash
          - *holes
      - title: Playing with Poison
        show:
          - *toxin
          - {table: powers, source: no}
          - {rule: power_cost, inputs: no, source: no, example: {given: {power: stun, rank: 6d, variant: caustic}}}
          - {table: variants, source: no}
      - title: Feats
        show: [*feats, *leap, *lift, *lifting, *swimming, *suffocation, *disaster]

  # Each card works alone. Its words and odds come from its row, so they follow any house rule.
  toxins:
    title: Toxin Cards
    layout: cards
    theme: {accent: "#2f5d34"}
    panels:
      - title: Rules
        show: [*toxin]
      - title: Poison
        show:
          - table: poisons
            title: Poison
            about: no
            source: no
            stats: [power, variant, rank, strongest]
            each:
              - &resisted {text: Roll its rank against the better of Toughness and Resistance.}
              - &damage
                when: power.damage > 0
                text: >-
                  Each net success deals **$(power.damage) damage**$(if variant != none
                  and variant.delayed then " at the issue's end" else "").
              - &incapacitated
                when: if variant == none then power.incapacitates else variant.incapacitates
                text: The victim is **incapacitated**.
              - &penalty
                when: variant != none and variant.penalty != 0d
                text: The victim takes **$(variant.penalty)** on every challenge.
              - &drain {when: power == drain, text: It drains **Intellect** and **Willpower**.}
              - &short
                when: power.pages > 0 and power.pages < 1 and (variant == none or not variant.whole_issue)
                text: "Pages: **net successes ÷ $(1 / power.pages)**, rounded up."
              - &long
                when: power.pages >= 1 and (variant == none or not variant.whole_issue)
                text: "Pages: **net successes × $(power.pages)**, rounded up."
              - &whole_issue {when: variant != none and variant.whole_issue, text: It lasts the rest of the issue.}
              - when: length(further_effects(name)) > 0
                text: Then roll its further effect.
              - when: strongest == none and power.damage > 0
                grid: poison
                given: {substance: $(name)}
                down: &victims {toughness: [2d, 4d, 6d, 8d, 10d]}
                cell: {Works: chance(first_effect.net > 0), Avg. damage: mean(first_effect.damage)}
              - when: strongest == none and power.damage == 0
                grid: poison
                given: {substance: $(name)}
                down: *victims
                cell: {Works: chance(first_effect.net > 0), Avg. pages: mean(first_effect.pages)}
              - when: strongest != none
                grid: poison
                about: "Pick a potency. Chance it works:"
                given: {substance: $(name)}
                down: {potency: $(list(each for each in rank..strongest))}
                across: {toughness: [2d, 4d, 6d]}
                cell: chance(first_effect.net > 0)
              - {when: name == "Ancient poison", text: "Such as arsenic, belladonna, curare or hemlock."}
              - {when: name == "Tear gas", text: "In the cloud, roll afresh each page, without the penalty."}
          - table: further_effects
            title: Further Effect
            about: no
            notes: no
            source: no
            stats: [power, variant, rank]
            each:
              - *resisted
              - *damage
              - *incapacitated
              - *penalty
              - *drain
              - *short
              - *long
              - *whole_issue
              - grid: toxin
                given: {power: $(power), rank: $(rank), variant: $(variant)}
                down: *victims
                cell: {Works: chance(net > 0), Avg. pages: mean(pages)}
      - title: Disease
        show:
          - table: diseases
            title: Disease
            about: no
            source: no
            stats: [variant, rank]
            each:
              - *resisted
              - when: variant.incapacitates
                text: >-
                  The victim is **incapacitated**$(if variant.whole_issue then " for the rest of the issue" else "").
              - when: variant.penalty != 0d
                text: >-
                  The victim takes **$(variant.penalty)** on every
                  challenge$(if variant.whole_issue then " for the rest of the issue" else "").
              - when: variant.power.damage > 0
                text: >-
                  Each net success deals **$(variant.power.damage) damage**$(if variant.delayed
                  then " at the issue's end" else "").
              - when: variant.power.damage > 0
                grid: disease
                given: {illness: $(name)}
                down: *victims
                cell: {Caught: chance(net > 0), Avg. damage: mean(damage)}
              - when: variant.power.damage == 0
                grid: disease
                given: {illness: $(name)}
                down: *victims
                cell: {Caught: chance(net > 0)}

  reference:
    title: Reference
