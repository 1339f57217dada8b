# The base for cases that bring all their own definitions.
format: 1
title: Empty
