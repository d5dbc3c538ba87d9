"""The Star Trek: Ascendancy A.I., rules A1-A54."""
