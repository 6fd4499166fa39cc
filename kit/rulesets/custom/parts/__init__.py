"""What blocks are made of: slots, places, moments, counts, and the base class."""
