"""The Whole games panel, which gives simulated figures."""
