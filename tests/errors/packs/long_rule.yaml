format: 1
title: Relay
rules:
  relay:
    inputs: {start: int}
    steps:
      leg_1: start + d6
      leg_2: leg_1 + d6
      leg_3: leg_2 + d6
      leg_4: leg_3 + d6
      leg_5: leg_4 + d6
      leg_6: leg_5 + d6
      leg_7: leg_6 + d6
      leg_8: leg_7 + d6
      leg_9: leg_8 + d6
      leg_10: leg_9 + d6
      leg_11: leg_10 + d6
      leg_12: leg_11 + d6
      leg_13: leg_12 + d6
      leg_14: leg_13 + d6
      leg_15: leg_14 + d6
      leg_16: leg_15 + d6
      leg_17: leg_16 + d6
      leg_18: leg_17 + d6
      leg_19: leg_18 + d6
      leg_20: leg_19 + d6
      leg_21: leg_20 + d6
      leg_22: leg_21 + d6
      leg_23: leg_22 + d6
      leg_24: leg_23 + d6
      leg_25: leg_24 + d6
    returns: leg_25
sheets:
  guide: {show: [relay]}
