"""The site generator: builds, cross-validates, bakes and serves."""
