"""The routes to a smallest blocker, and so to the maximum, and the makings of their proofs."""
