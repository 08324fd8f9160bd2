"""From a file to what it claims. This never sees a true count, and must use up every digit."""
