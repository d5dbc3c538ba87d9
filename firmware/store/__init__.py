"""What is kept on disk: saves, preferences and the owner's files."""
