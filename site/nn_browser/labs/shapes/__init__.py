"""Matrix shapes: every layer's X, W, B and Y, and how they fit together."""

from nn_browser.labs.shapes.lab import Shapes

LAB = Shapes
