format: 1
title: Caves
sheets:
  aid:
    show:
      - image: map.webp
