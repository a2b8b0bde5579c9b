"""One example through a tiny net and back again, a step at a time."""

from nn_browser.labs.backprop.lab import Backprop as LAB

__all__ = ["LAB"]
