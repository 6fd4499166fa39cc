"""The table pack: a scenario in, a black-and-white PDF out. Nothing here knows one scenario from another."""

PAPERS = {"a4": "A4", "letter": "Letter"}
PARTS = {"pack": "Table pack", "handout": "Handout", "brief": "Brief"}
MOST_TITLE, MOST_TEXT = 200, 30_000  # characters
