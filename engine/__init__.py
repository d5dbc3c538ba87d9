"""The rules. Nothing here touches a clock, file, pin, pixel or thread."""
