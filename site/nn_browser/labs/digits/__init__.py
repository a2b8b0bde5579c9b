"""Handwritten digits: a pad that reads them, and a net to train on MNIST."""

from nn_browser.labs.digits.lab import Digits

LAB = Digits
