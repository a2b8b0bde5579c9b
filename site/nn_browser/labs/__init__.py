"""One module or package for each lab, found by its name."""
