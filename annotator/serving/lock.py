"""The lock that allows one server per home directory."""

import socket
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import connection
from filelock import FileLock, Timeout

from annotator.core.address import full_url
from annotator.core.errors import Conflict

LOCK_TIMEOUT_SECONDS = 2  # For a previous server that is still exiting.


@contextmanager
def hold_server_lock() -> Iterator[None]:
    """Hold the lock, or raise `Conflict`. The operating system releases it after a kill.

    With PostgreSQL the lock is per host, because several hosts may share one home directory.
    """
    name = "server" if connection.vendor == "sqlite" else f"server-{socket.gethostname()}"
    lock = FileLock(settings.HOME / f"{name}.lock", timeout=LOCK_TIMEOUT_SECONDS)
    try:
        lock.acquire()
    except Timeout:
        raise Conflict(
            f"Second Round is already running on {settings.HOME}, at {full_url('/')}. "
            "Use that server, stop it, or set SECONDROUND_HOME to another directory."
        ) from None
    try:
        yield
    finally:
        lock.release()
