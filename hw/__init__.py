"""Devices behind small protocols. Nothing here knows of games or prompts."""
