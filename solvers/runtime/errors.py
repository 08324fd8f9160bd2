"""The three ways that a question ends without an answer."""


class BadInput(ValueError):
    """The caller's mistake: a bad board, file or option, or one past a stated limit."""


class Undecided(Exception):
    """A time, memory or size limit was reached. It is never a count and never a pass."""


class InternalError(Exception):
    """Engines disagree, or one failed. No answer of this run should be believed."""
