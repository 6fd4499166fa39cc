"""Computer players that pursue whatever a mission's blocks want."""
