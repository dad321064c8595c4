"""The sample hospital: synthetic patients, written in the file layouts of real sources."""
