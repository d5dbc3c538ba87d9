"""Drawing a screen as 128x64 pixels."""
