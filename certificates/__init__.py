"""The shipped certificates, as package data. They are checked each time they are used."""
