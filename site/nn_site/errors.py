"""The one kind of failure that is shown as a message, not a traceback."""


class BuildError(Exception):
    """Something the person running the build can put right."""
