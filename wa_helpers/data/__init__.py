"""The catalogue of public data, and a reader for each kind of file."""
