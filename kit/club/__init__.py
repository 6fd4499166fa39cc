"""Club mode: the same notebooks through Voila, with no code showing. See docs/club-pages.md."""
