"""A mission that is data: typed blocks, from which its whole ruleset is made. See docs/missions.md."""
