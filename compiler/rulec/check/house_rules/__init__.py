"""House rules: a pack and its bases, merged as written, before anything is checked."""
