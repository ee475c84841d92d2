"""Models made from vectors, norms and corpora."""
