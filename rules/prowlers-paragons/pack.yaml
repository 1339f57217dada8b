format: 1
title: "Prowlers & Paragons: The Environment"
markup: markdown
theme: {accent: "#1d4477"}
credit: >-
  Unofficial support for Prowlers & Paragons Ultimate Edition; its names are the publisher's trademarks. Rules follow
  the game's chapter on the environment. Tables come from one public fan transcription, not checked against print.
license: The pack holds the game's figures in wording of its own, and grants no rights in the game. You need the book.

types:
  rank: {units: {d: 1}, whole: yes, about: "A number of dice, written 4d. Halves round up."}
  distance: {units: {ft: 1, mile: 5280, miles: 5280}}
  weight:
    units:
      lb: 1
      ton: 2,000
      tons: 2,000
      kiloton: 2,000,000
      kilotons: 2,000,000
      megaton: 2,000,000,000
      megatons: 2,000,000,000
  trait: {type: rank, min: 0d}
  optional_trait: {type: rank, min: 0d, default: 0d}
  elapsed: {type: int, min: 0, default: 0, about: A page is one round of combat.}
