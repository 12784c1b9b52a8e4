"""How the store fails."""

CLOSED = "The database is closed, since the bot is stopping."


class StoreError(Exception):
    """The database can't be used just now. The message is one line and holds no stored value or password."""


class Unconfirmed(StoreError):
    """The database fell silent during a commit, so the change may have been kept. After any other
    `StoreError` it was not.
    """

    def __init__(self) -> None:
        super().__init__("The database stopped answering during a commit.")
