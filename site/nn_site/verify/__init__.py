"""Cross-validation: nn_core against the scripts that it generates."""
