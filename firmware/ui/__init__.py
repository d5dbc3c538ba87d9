"""Deciding what the player is shown, and what each key does."""
