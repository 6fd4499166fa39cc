"""The rules that scenarios share: dice, geometry, forces, terrain, game length, the ledger and the referee."""
