import hashlib
import secrets
from datetime import datetime, timedelta
from typing import Any, ClassVar, Self

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models.functions import Lower
from django.utils import timezone
from django.utils.crypto import salted_hmac

from annotator.core.errors import NotFound


class UserManager(BaseUserManager["User"]):
    def named(self, username: str) -> models.QuerySet[User]:
        return self.filter(username__iexact=User.normalize_username(username))

    def get_by_natural_key(self, username: str | None) -> User:
        return self.named(username or "").get()


class User(AbstractBaseUser):
    username = models.CharField(max_length=60, unique=True, validators=[UnicodeUsernameValidator()])
    is_administrator = models.BooleanField(default=False)
    may_create_studies = models.BooleanField(default=False)
    is_demo = models.BooleanField(default=False)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Lower("username"),
                name="one_user_a_name",
                violation_error_message="That username is taken.",
            )
        ]

    @property
    def browser_key(self) -> str:
        """It marks what a browser keeps for this person, in this installation alone."""
        return salted_hmac("browser", str(self.pk), algorithm="sha256").hexdigest()[:20]


def _optional(most: int, hint: str, default: int | None = None) -> Any:
    limits = [MinValueValidator(1), MaxValueValidator(most)]
    return models.PositiveIntegerField(
        null=True, blank=True, default=default, validators=limits, help_text=hint
    )


class Comfort(models.Model):
    """How someone wants to work, and whether they have accepted the content notice."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    masks_slurs = models.BooleanField(default=False)
    daily_tweets = _optional(100_000, "Leave it empty for no limit.")
    daily_positives = _optional(100_000, "Leave it empty for no limit.")
    break_minutes = _optional(600, "Leave it empty for no reminders.", default=30)
    uses_keys = models.BooleanField(default=True)
    has_accepted_notice = models.BooleanField(default=False)


class Secret(models.Model):
    """Something reached by a random key, of which only a hash is stored."""

    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True

    @staticmethod
    def digest_of(key: str) -> str:
        return hashlib.sha256(key.encode()).hexdigest()

    @classmethod
    def issue(cls, **fields: Any) -> str:
        """Store a new one and return its key, which cannot be had again."""
        key = secrets.token_hex(20)
        cls._default_manager.create(digest=cls.digest_of(key), **fields)
        return key


class ExpiringLink(Secret):
    LIFETIME = timedelta(days=7)
    GONE = "This link has expired or has been used. Ask whoever sent it for a new one."

    class Meta:
        abstract = True

    @property
    def expires_at(self) -> datetime:
        return self.created_at + self.LIFETIME

    @classmethod
    def live(cls) -> models.QuerySet[Self]:
        return cls._default_manager.filter(created_at__gt=timezone.now() - cls.LIFETIME)

    @classmethod
    def find(cls, key: str, **conditions: Any) -> Self:
        link = cls.live().filter(digest=cls.digest_of(key), **conditions).first()
        if link is None:
            raise NotFound(cls.GONE)
        return link

    def use(self) -> None:
        """Of two people who use a link at once, only the one who deletes it goes on."""
        deleted, _ = self.live().filter(pk=self.pk).delete()
        if not deleted:
            raise NotFound(self.GONE)


class AccountLink(ExpiringLink):
    class Purpose(models.TextChoices):
        ADMINISTRATOR = "administrator"
        PASSWORD = "password"
        DEMO = "demo"

    purpose = models.CharField(max_length=20, choices=Purpose)
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="links")


class ApiToken(Secret):
    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=60)


class FormSubmission(models.Model):
    """A browser's latest form submission, kept so that a repeat gets the same response."""

    digest = models.CharField(max_length=64, unique=True)
    # Digests of the browser's CSRF cookie before and after the request. Signing in rotates it.
    csrf_digest = models.CharField(max_length=64)
    rotated_csrf_digest = models.CharField(max_length=64, blank=True)
    encrypted_response = models.TextField(blank=True)  # Empty while the request is running.
    created_at = models.DateTimeField(default=timezone.now)


class Guesses(models.Model):
    """Wrong passwords that count against one allowance."""

    digest = models.CharField(max_length=64, unique=True)
    count = models.PositiveIntegerField(default=0)
    forgotten_at = models.DateTimeField()
