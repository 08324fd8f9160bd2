"""Writing certificates. Nothing here is trusted: each must pass the checker before it is used."""
