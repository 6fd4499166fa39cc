"""What the table, the prompts, the side tabs and What if show, as plain data."""
