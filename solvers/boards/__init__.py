"""Boards: their cells and lines, the families that specs name, and their symmetries."""
