"""Text colour: should the text on this background be black or white?"""

from nn_browser.labs.colors.lab import Colors

LAB = Colors
