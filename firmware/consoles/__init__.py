"""Playing without the buttons: JSON, plain text, a socket and a terminal."""
