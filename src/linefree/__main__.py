"""`python -m linefree` runs the `linefree` command."""

from .verify.cli.main import main

if __name__ == "__main__":
    main()
