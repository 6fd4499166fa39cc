"""Frozen values, errors, words, text and files. It knows nothing of games."""
