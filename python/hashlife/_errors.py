"""The exceptions. A failed read or write raises a plain OSError, such as FileNotFoundError."""


class Error(Exception):
    """The base of this module's exceptions. A failed call leaves its inputs as they were."""


class InvalidInputError(Error, ValueError):
    """A file, a rule or an argument is malformed or unsupported.

    `line` is the line of the input that is at fault, counted from 1, or None.
    """

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line


class LimitError(Error, OverflowError):
    """A number, a file or a result is beyond a documented limit."""


class OutOfMemoryError(Error, MemoryError):
    """The work does not fit in the engine's memory limit, or in the machine."""


class FormatWarning(UserWarning):
    """A pattern was not read whole or as it was written, or lost cells outside its grid."""
