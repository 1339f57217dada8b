format: 1
title: T
tables:
  pay:
    by: {risk: text}
    rows:
      High: Gold
      Medium, Low: Silver
