"""The optimisers' paths over the loss of a net with two parameters."""

from nn_browser.labs.landscape.lab import Landscape as LAB

__all__ = ["LAB"]
