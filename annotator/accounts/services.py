from typing import cast

from django.db import transaction
from django.urls import reverse

from annotator.accounts.models import AccountLink, ApiToken, User
from annotator.activity.log import record_changes
from annotator.activity.models import Topic
from annotator.core.address import full_url
from annotator.core.errors import Refused
from annotator.core.validation import save_valid

DEMO_PREFIX = "demo-"


def create_user(*, username: str, password: str | None = None, **rights: bool) -> User:
    """Without a password, the account opens only through a link or a token."""
    if username.lower().startswith(DEMO_PREFIX) and not rights.get("is_demo"):
        raise Refused(f"Usernames that start with {DEMO_PREFIX!r} are kept for the demo.")
    user = User(username=username, **rights)
    user.set_password(password)
    save_valid(user)
    return user


@transaction.atomic
def new_link(*, purpose: AccountLink.Purpose, user: User | None = None) -> str:
    """A link's full address. One that the server prints replaces the last that it printed."""
    if purpose != AccountLink.Purpose.PASSWORD:
        AccountLink.objects.filter(purpose=purpose, user=user).delete()
    key = AccountLink.issue(purpose=purpose, user=user)
    return full_url(reverse(f"{purpose}-link", args=[key]))


@transaction.atomic
def create_administrator(*, link: AccountLink, username: str, password: str) -> User:
    link.use()
    return create_user(
        username=username, password=password, is_administrator=True, may_create_studies=True
    )


@transaction.atomic
def choose_password(*, link: AccountLink, password: str) -> User:
    """Set the password of `link`'s user. If it replaces another, revoke their API tokens."""
    link.use()
    user = cast(User, link.user)
    if user.has_usable_password():
        user.tokens.all().delete()
    set_password(user=user, password=password)
    return user


@transaction.atomic
def set_password(*, user: User, password: str) -> None:
    """Store `password`, which invalidates `user`'s sessions, and revoke their password links."""
    user.links.filter(purpose=AccountLink.Purpose.PASSWORD).delete()
    user.set_password(password)
    user.save(update_fields=["password"])


@transaction.atomic
def allow_creating_studies(*, user: User, allowed: bool) -> None:
    if user.is_demo or user.is_administrator:
        raise Refused("That right is fixed for the administrator and for demo accounts.")
    User.objects.filter(pk=user.pk).update(may_create_studies=allowed)
    summary = f"Changed the rights of {user.username}"
    record_changes(Topic.MEMBERS, None, summary, vars(user), {"may_create_studies": allowed})


def create_token(*, user: User, name: str) -> str:
    return ApiToken.issue(user=user, name=name)


def revoke_token(*, user: User, token_id: int) -> None:
    user.tokens.filter(pk=token_id).delete()
