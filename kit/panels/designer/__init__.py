"""The editor of missions. It knows blocks only by their fields, except in `suggestions`."""
