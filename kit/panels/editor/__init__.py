"""The Rules and rulings panel: changing, saving and opening a variant."""
