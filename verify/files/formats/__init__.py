"""The formats of board files. `board_formats` lists them, and chooses among them."""
