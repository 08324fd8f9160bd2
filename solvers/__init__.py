"""Engines that find answers. They are fast and untrusted, read no files and print nothing."""
