"""Changes one part of a YAML file by splicing its text, so that comments, order and spelling stay as they are."""
