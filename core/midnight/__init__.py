"""Midnight: everybody against the ghosts, with Spooky Tower's box and turns."""
