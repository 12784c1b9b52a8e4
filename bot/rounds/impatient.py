"""Connections to PostgreSQL that give up on a silent server.

A frozen server enforces no timeout of its own, and its kernel still answers TCP's keepalives.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import psycopg


class _Impatient(psycopg.Connection[Any]):
    seconds: float | None = None

    def wait(self, gen: Any, interval: float = 0.1, timeout: float | None = None) -> Any:  # noqa: ANN401
        try:
            return super().wait(gen, interval, timeout or self.seconds)
        except psycopg.OperationalError as error:
            # Without the server's code for the fault, the connection is in no known state.
            if error.sqlstate is None:
                self.close()
            raise


def connect(seconds: float, arguments: Sequence[Any], options: Mapping[str, Any]) -> psycopg.Connection[Any]:
    """`seconds` is the longest wait for any one reply."""
    connection = _Impatient.connect(*arguments, **options)
    connection.seconds = seconds
    return connection
