"""Python that only the browser's worker runs."""
