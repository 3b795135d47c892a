import errno
import signal
import socket
import sys
from contextlib import nullcontext
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser
from django.urls import get_resolver

from annotator import demo
from annotator.accounts.models import AccountLink
from annotator.accounts.selectors import has_administrator
from annotator.accounts.services import new_link
from annotator.core.address import DEFAULT_HOST, DEFAULT_PORT, full_url, remember_address
from annotator.core.database import migrate_if_needed
from annotator.core.errors import Refused
from annotator.jobs.supervisor import built_in_workers
from annotator.management import base
from annotator.serving.lock import hold_server_lock
from annotator.serving.server import web_server

EVERY_INTERFACE = ("0.0.0.0", "::")


class Command(base.Command):
    help = "Serve the app. Without REDIS_URL, this also runs the background workers."
    needs_database = False  # It migrates only once it holds the server lock.

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("--host", default=DEFAULT_HOST, metavar="H", help="default: this machine alone")
        add("--port", default=DEFAULT_PORT, metavar="N", type=int, help=f"default: {DEFAULT_PORT}")
        add("--demo", action="store_true", help="add a fictional study, with a link for each role")
        add("--processes", default=1, metavar="N", type=int, help="web processes; default: 1")

    def handle(self, host: str, port: int, processes: int, **options: Any) -> None:
        _check_processes(processes)
        with hold_server_lock():
            migrate_if_needed()
            self._serve(host, port, processes, with_demo=options["demo"])

    def _serve(self, host: str, port: int, processes: int, *, with_demo: bool) -> None:
        listener = _listen(host, port)
        shown = DEFAULT_HOST if host in EVERY_INTERFACE else f"[{host}]" if ":" in host else host
        settings.ALLOWED_HOSTS.append(shown)
        remember_address(f"http://{shown}:{listener.getsockname()[1]}")
        server = _server(listener, processes)
        get_resolver().check()  # Loads the views now, not in the first request.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with nullcontext() if settings.REDIS_URL else built_in_workers():
            self._greet(host, with_demo=with_demo)
            server.run()

    def _greet(self, host: str, *, with_demo: bool) -> None:
        lines = [f"Second Round is at {full_url('/')}", f"Its data is in {settings.HOME}"]
        if host in EVERY_INTERFACE and not settings.PUBLIC_URL:
            lines.append("For other machines to use it, set SECONDROUND_URL to its address.")
        if not has_administrator():
            link = new_link(purpose=AccountLink.Purpose.ADMINISTRATOR)
            lines += ["", "Create the administrator's account:", f"  {link}"]
        if with_demo:
            lines += ["", "Try the demo as:"]
            lines += [f"  {role:<11} {link}" for role, link in demo.open_demo().items()]
        self.stdout.write("\n".join([*lines, "", "Ctrl+C stops it."]))
        self.stdout.flush()


def _check_processes(count: int) -> None:
    if count < 1:
        raise Refused("--processes must be 1 or more.")
    if count > 1 and sys.platform == "win32":
        raise Refused("Windows can run only one web process.")
    if count > 1 and not settings.REDIS_URL:
        raise Refused("Several web processes need Celery workers. Set REDIS_URL.")


def _server(listener: socket.socket, processes: int) -> Any:
    if processes == 1:
        return web_server(listener)
    from annotator.serving.processes import WebProcesses  # Here, since Windows has no gunicorn.

    return WebProcesses(listener, processes)


def _listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise Refused(f"Port {port} does not exist. Ports go up to 65535.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Refused(f"Port {port} is already in use. Choose another with --port.") from None
        raise Refused(f"Cannot listen on {host}, port {port}: {error.strerror}.") from None
