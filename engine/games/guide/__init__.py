"""Guides: a text file of steps, run as a game."""
