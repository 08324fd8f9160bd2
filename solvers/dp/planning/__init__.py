"""Planning a compiled sweep: searching for orders and cores, and measuring them."""
