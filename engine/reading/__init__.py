"""Turning the bytes of files that owners write into text and tables."""
