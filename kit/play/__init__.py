"""A game in progress: act, undo, each side's view, save and open."""
