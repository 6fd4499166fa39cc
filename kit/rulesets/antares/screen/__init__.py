"""The prompts and shapes that the Antares scenarios share."""
