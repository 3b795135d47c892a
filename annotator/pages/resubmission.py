"""Keep a form that was submitted after its session expired, and offer to submit it again.

The form travels in the pages of that flow, so the server stores nothing for anonymous requests.
"""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import Any, Self

from django.contrib.auth import logout
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from annotator.accounts.models import User
from annotator.pages.errors import error_page
from annotator.pages.shared import CSRF_FIELD, OWNER_FIELD, SUBMISSION_ID_FIELD

SIGNING_SALT = "pending form"
# Fields whose values are never written into a page, with the labels that request them again.
SECRET_FIELD_LABELS = {
    "password": "Password",
    "old_password": "Old password",
    "new_password1": "New password",
    "new_password2": "New password confirmation",
    "api_key": "API key",
}


@dataclass(frozen=True)
class PendingForm:
    action: str
    requires_sign_in: bool
    owner: str  # The `browser_key` of the user who filled it in, or "" if unknown.
    values: list[tuple[str, str]]  # Field name and value.
    secret_fields: list[tuple[str, str]]  # Field name and label.
    file_fields: list[tuple[str, str]]  # Field name and the names of its files.

    @classmethod
    def from_request(cls, request: HttpRequest) -> Self:
        values: list[tuple[str, str]] = []
        secret_fields = []
        for name, field_values in request.POST.lists():
            if name in SECRET_FIELD_LABELS and any(field_values):
                secret_fields.append((name, SECRET_FIELD_LABELS[name]))
            elif name not in (CSRF_FIELD, OWNER_FIELD, SUBMISSION_ID_FIELD):
                values.extend((name, value) for value in field_values)
        view = request.resolver_match and request.resolver_match.func
        return cls(
            action=request.get_full_path(),
            requires_sign_in=getattr(view, "login_required", True),
            owner=request.POST.get(OWNER_FIELD, ""),
            values=values,
            secret_fields=secret_fields,
            file_fields=[
                (name, ", ".join(str(upload.name) for upload in uploads))
                for name, uploads in request.FILES.lists()
            ],
        )

    @classmethod
    def deserialize(cls, serialized: str) -> Self | None:
        """Return the form that `serialize` wrote, or None if the signature is invalid."""
        try:
            return cls(**signing.loads(serialized, salt=SIGNING_SALT))
        except signing.BadSignature:
            return None

    def serialize(self) -> str:
        return signing.dumps(asdict(self), salt=SIGNING_SALT, compress=True)

    def can_be_submitted_by(self, user: object) -> bool:
        if isinstance(user, User):
            return self.owner in ("", user.browser_key)
        return not self.requires_sign_in


def render_pending_form(
    request: HttpRequest, pending_form: PendingForm, status: int = 200
) -> HttpResponse:
    """Render a button that submits `pending_form`, or the sign-in form if that must come first."""
    context: dict[str, Any] = {"pending_form": pending_form}
    if pending_form.can_be_submitted_by(request.user):
        return render(request, "entry/resubmit.html", context, status=status)
    context["form"] = AuthenticationForm(request)
    return render(request, "entry/sign_in.html", context, status=status)


def _defer_submission(request: HttpRequest) -> HttpResponse:
    if request.path == reverse("sign-out"):
        logout(request)
        return redirect("sign-in")
    return render_pending_form(request, PendingForm.from_request(request), status=403)


def handle_csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Offer a form again if its token is outdated, as it is after a sign-in in another tab.

    Django checks the Origin header first, so any other `reason` means that the header is trusted.
    Without that header the form may come from another site, and is not offered.
    """
    if reason.startswith("Origin"):
        message = "The form came from an address that is not SECONDROUND_URL."
        return error_page(request, 403, message)
    if "Origin" in request.headers and CSRF_FIELD in request.POST:
        return _defer_submission(request)
    return error_page(request, 403, "The form has expired. Go back, reload it and try again.")


class SignInRequired(LoginRequiredMiddleware):
    """Require a session, and keep a submitted form, which a redirect would discard."""

    def handle_no_permission(self, request: HttpRequest, view_func: Callable[..., Any]) -> Any:
        if CSRF_FIELD in request.POST:
            return _defer_submission(request)
        return super().handle_no_permission(request, view_func)
