"""Measures every figure in docs/performance.md. Run it with `make bench`."""
