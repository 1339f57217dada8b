# What to print. The footer gives the credit, so only the reference names the source of each rule.
sheets:
  screen:
    title: GM Screen
    layout: screen
    theme: &blue {accent: "#1d4477"}
    panels:
      - title: Rolls & Feats
        show:
          - &successes {rule: successes, inputs: no, source: no}
          - &scoring {table: scoring, source: no}
          - {rule: challenge, inputs: no, source: no}
          - &narration {table: narration, source: no}
          - &challenge_odds
            grid: challenge
            title: Chance That the Actor Narrates
            about: no
            down: {rank: [3d, 6d, 9d, 12d]}
            across: {threshold: 1..6}
            cell: chance(narrator == actor)
          - &thresholds {table: thresholds, source: no}
          - &lift {rule: lift, inputs: no, source: no}
          - &lifting {table: lifting, source: no}
          - &leap {rule: leap, inputs: no, source: no}
          - &feats {table: feats, source: no}

      - title: Hazards & Disasters
        show:
          - &lethal_defense {rule: lethal_defense, inputs: no, source: no}
          - {rule: fall, inputs: no, source: no}
          - {table: falling, source: no}
          - {table: surfaces, source: no, columns: [example, modifier]}
          - {rule: scorch, inputs: no, source: no}
          - {table: scorchers, source: no}
          - {rule: exposure, inputs: no, source: no}
          - {table: hazard_grades, source: no}
          - &suffocation {rule: suffocation, inputs: no, source: no}
          - &swimming {rule: swimming, inputs: no, source: no}
          - &disaster {rule: disaster, inputs: no, source: no}
          - {table: disasters, source: no}
          - {table: aftermath, source: no}

      - title: Attacks & Smashing
        show:
          - &opposed {rule: opposed, inputs: no, source: no}
          - &attack {rule: attack_damage, inputs: no, source: no}
          - &defeat {rule: condition, inputs: no, source: no}
          - {rule: energy_rank, inputs: no, source: no}
          - &cover {rule: cover, inputs: no, source: no}
          - &scenery_attack {rule: scenery_attack, inputs: no, source: no}
          - {table: scenery, source: no}
          - {rule: massive_attack, inputs: no, source: no}
          - {table: massive_objects, source: no}
          - &smash {rule: smash, inputs: no, source: no}
          - {table: materials, source: no}
          - &holes {table: holes, source: no}
          - {rule: breach, inputs: no, source: no}

      - title: Poisons & Diseases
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
    theme: *blue
    panels:
      - title: Rolling the Dice
        show:
          - *successes
          - *scoring
          - rule: challenge
            inputs: no
            source: no
            example: {given: {rank: 6d, threshold: 2}, dice: [1, 2, 3, 4, 5, 6]}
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

  # Each card works alone. Its rank and odds come from the rules; if you change a power or variant, reword `about`.
  toxins:
    title: Toxin Cards
    layout: cards
    theme: {accent: "#2f5d34"}
    panels:
      - title: Rules
        show: [*toxin]
      - title: Poison
        show:
          - grid: poison
            title: Blowfish Toxin
            given: {substance: Blowfish toxin}
            about: &slay >-
              Slay. Roll its rank against the better of Toughness and Resistance. Each net success deals 2 damage.
            down: &victims {toughness: [2d, 4d, 6d, 8d, 10d]}
            cell: &harm {Rank: substance.rank, Works: chance(first_effect.net > 0), Damage: mean(first_effect.damage)}
            notes: &mean_damage [Damage is the average over all rolls.]
          - grid: poison
            title: Cyanide
            given: {substance: Cyanide}
            about: *slay
            down: *victims
            cell: *harm
            notes: *mean_damage
          - grid: poison
            title: Nerve Gas
            given: {substance: Nerve gas}
            about: *slay
            down: *victims
            cell: *harm
            notes: *mean_damage
          - grid: poison
            title: Strychnine
            given: {substance: Strychnine}
            about: *slay
            down: *victims
            cell: *harm
            notes: *mean_damage
          - grid: poison
            title: Ancient Poison
            given: {substance: Ancient poison}
            about: *slay
            down: *victims
            cell: *harm
            notes: [Damage is the average over all rolls., "Such as arsenic, belladonna, curare or hemlock."]
          - grid: poison
            title: Mustard Gas
            given: {substance: Mustard gas}
            about: >-
              Roll each rank against the better of Toughness and Resistance. Slay deals 2 damage per net success. Stun
              gives −2d on every challenge for 1 page per 2 net successes, rounded up.
            down: *victims
            cell:
              Slay: substance.rank
              Stun: further_effects(substance)[1].rank
              Damage: mean(first_effect.damage)
            notes: [Damage is the average over all rolls., "Ruling: the stun is caustic."]
          - grid: poison
            title: Lethal Venom
            given: {substance: Lethal venom}
            about: *slay
            down: {potency: 3..7}
            across: {toughness: [2d, 4d, 6d]}
            cell: chance(first_effect.net > 0)
            notes: [Pick a potency as its rank. The table gives the chance that it works.]
          - grid: poison
            title: Alcohol Overdose
            given: {substance: Alcohol overdose}
            about: &stun >-
              Stun. Roll its rank against the better of Toughness and Resistance. The victim is incapacitated for 1
              page per 2 net successes, rounded up.
            down: *victims
            cell: &time {Rank: substance.rank, Works: chance(first_effect.net > 0), Pages: mean(first_effect.pages)}
            notes: &mean_pages [Pages are the average over all rolls.]
          - grid: poison
            title: Anesthesia
            given: {substance: Anesthesia}
            about: *stun
            down: *victims
            cell: *time
            notes: *mean_pages
          - grid: poison
            title: Knockout Drops
            given: {substance: Knockout drops}
            about: *stun
            down: *victims
            cell: *time
            notes: *mean_pages
          - grid: poison
            title: Knockout Gas
            given: {substance: Knockout gas}
            about: *stun
            down: *victims
            cell: *time
            notes: *mean_pages
          - grid: poison
            title: Tranquilizer
            given: {substance: Tranquilizer}
            about: *stun
            down: *victims
            cell: *time
            notes: *mean_pages
          - grid: poison
            title: Paralytic Venom
            given: {substance: Paralytic venom}
            about: *stun
            down: {potency: 4..8}
            across: {toughness: [2d, 4d, 6d]}
            cell: chance(first_effect.net > 0)
            notes: [Pick a potency as its rank. The table gives the chance that it works.]
          - grid: poison
            title: Alcohol
            given: {substance: Alcohol}
            about: &caustic >-
              Caustic Stun. Roll its rank against the better of Toughness and Resistance. The victim takes −2d on
              every challenge for 1 page per 2 net successes, rounded up.
            down: *victims
            cell: *time
            notes: *mean_pages
          - grid: poison
            title: Pepper Spray
            given: {substance: Pepper spray}
            about: *caustic
            down: *victims
            cell: *time
            notes: *mean_pages
          - grid: poison
            title: Tear Gas
            given: {substance: Tear gas}
            about: *caustic
            down: *victims
            cell: *time
            notes: [Pages are the average over all rolls., "In the cloud, roll afresh each page, without the penalty."]
          - grid: poison
            title: Laughing Gas
            given: {substance: Laughing gas}
            about: &drain >-
              Drain. Roll its rank against the better of Toughness and Resistance. It drains Intellect and Willpower
              for 1 page per 2 net successes, rounded up.
            down: *victims
            cell: *time
            notes: *mean_pages
          - grid: poison
            title: Truth Serum
            given: {substance: Truth serum}
            about: *drain
            down: *victims
            cell: *time
            notes: *mean_pages
      - title: Disease
        show:
          - grid: disease
            title: Anthrax
            given: {illness: Anthrax}
            about: &lethal >-
              Lethal. Roll its rank against the better of Toughness and Resistance. On 1 net success or more, the
              victim is incapacitated for the issue, and at its end takes 2 damage per net success.
            down: *victims
            cell: &sickness {Rank: illness.rank, Caught: chance(net > 0), Damage: mean(damage)}
            notes: *mean_damage
          - grid: disease
            title: Bubonic Plague
            given: {illness: Bubonic plague}
            about: *lethal
            down: *victims
            cell: *sickness
            notes: *mean_damage
          - grid: disease
            title: Ebola
            given: {illness: Ebola}
            about: *lethal
            down: *victims
            cell: *sickness
            notes: *mean_damage
          - grid: disease
            title: Severe Malaria
            given: {illness: Severe malaria}
            about: *lethal
            down: *victims
            cell: *sickness
            notes: *mean_damage
          - grid: disease
            title: Smallpox
            given: {illness: Smallpox}
            about: *lethal
            down: *victims
            cell: *sickness
            notes: *mean_damage
          - grid: disease
            title: Staph Infection
            given: {illness: Staph infection}
            about: *lethal
            down: *victims
            cell: *sickness
            notes: *mean_damage
          - grid: disease
            title: Common Cold
            given: {illness: Common cold}
            about: &mild >-
              Not lethal. Roll its rank against the better of Toughness and Resistance. On 1 net success or more, the
              victim takes −2d on every challenge for the rest of the issue.
            down: *victims
            cell: &chill {Rank: illness.rank, Caught: chance(net > 0)}
          - grid: disease
            title: Influenza
            given: {illness: Influenza}
            about: *mild
            down: *victims
            cell: *chill
          - grid: disease
            title: Malaria
            given: {illness: Malaria}
            about: *mild
            down: *victims
            cell: *chill

  reference:
    title: Reference
    theme: *blue
