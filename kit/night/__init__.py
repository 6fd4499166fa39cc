"""A club night: players, pairings, results, rulings and standings, kept in SQLite."""
