"""The exact odds of a boarding, and of a whole plan of attempts."""
