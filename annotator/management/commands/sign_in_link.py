from typing import Any

from django.core.management.base import CommandParser

from annotator.accounts.models import AccountLink
from annotator.accounts.selectors import user_named
from annotator.accounts.services import new_link
from annotator.management import base


class Command(base.Command):
    help = (
        "Print a one-time link at which someone who is locked out chooses a new password. "
        "Replacing a password in this way revokes their API tokens."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username", metavar="USER")

    def handle(self, username: str, **_: Any) -> None:
        self.stdout.write(new_link(purpose=AccountLink.Purpose.PASSWORD, user=user_named(username)))
