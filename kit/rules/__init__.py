"""The shared rules module. Pure: no files, widgets or plots."""
