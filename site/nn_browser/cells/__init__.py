"""Runnable cells: running a reader's code, and checking it."""
