"""The playground: points on a plane, and a small net all on show."""

from nn_browser.labs.playground.lab import Playground

LAB = Playground
