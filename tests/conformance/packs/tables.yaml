# The base for cases that define a table of their own.
format: 1
title: Tables
types:
  weight: {units: {lb: 1, ton: 2000}}
  size: {one_of: [small, mid, big, Not likely, likely]}
tables:
  gems: {rows: [Opal, Ruby]}
