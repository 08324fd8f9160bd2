"""Reading and writing: board files, checkpoints and the cache."""
