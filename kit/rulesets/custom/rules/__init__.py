"""The referee's part of a custom mission: what runs its blocks, in order."""
