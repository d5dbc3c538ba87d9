"""The bodies of the commands. Each is imported only when it is run."""
