"""Ways in: the sign-in page, and links that were printed or sent."""

from functools import wraps
from typing import Any, cast

from django import forms
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.password_validation import validate_password
from django.contrib.auth.views import LoginView
from django.core.exceptions import NON_FIELD_ERRORS
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.text import slugify
from django.views.decorators.http import require_POST

from annotator import demo
from annotator.accounts import services as accounts
from annotator.accounts.models import AccountLink, Secret, User
from annotator.accounts.selectors import has_administrator
from annotator.accounts.throttling import allowances_for, guessing, remember_browser
from annotator.core.errors import NotAllowed, TooMany
from annotator.pages.resubmission import PendingForm, render_pending_form
from annotator.pages.shared import Request, View, posted, refusals_on
from annotator.studies import services as studies
from annotator.studies.models import Invitation, Role

USED_LINK_SESSION_KEY = "used_link"


class PasswordForm(forms.Form):
    password = forms.CharField(
        strip=False,
        max_length=1000,
        help_text="At least 8 characters.",
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )

    def clean_password(self) -> str:
        username = self.cleaned_data.get("username") or self.initial.get("username", "")
        validate_password(self.cleaned_data["password"], User(username=username))
        return self.cleaned_data["password"]


class AccountForm(PasswordForm):
    field_order = ["username"]
    username = forms.CharField(
        max_length=60,
        help_text="Your team sees it, and exports carry it. No spaces.",
        widget=forms.TextInput({"autocomplete": "username", "autocapitalize": "none"}),
    )


class SignInForm(AuthenticationForm):
    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        request = cast(HttpRequest, self.request)
        try:
            with guessing(*allowances_for(request, self.cleaned_data["username"])):
                return super().clean()
        except TooMany as refusal:
            raise forms.ValidationError(
                f"{refusal} Or use a browser that you have signed in on before, or ask for a link.",
                code="throttled",
            ) from None


class SignIn(LoginView):
    template_name = "entry/sign_in.html"
    form_class = SignInForm

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        response = super().form_valid(form)
        if pending_form := self.get_pending_form():
            response = render_pending_form(self.request, pending_form)
        return remember_browser(response, form.get_user())

    def form_invalid(self, form: AuthenticationForm) -> HttpResponse:
        response = super().form_invalid(form)
        if form.has_error(NON_FIELD_ERRORS, "throttled"):
            response.status_code = TooMany.status
        return response

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(
            **context, has_administrator=has_administrator(), pending_form=self.get_pending_form()
        )

    def get_pending_form(self) -> PendingForm | None:
        return PendingForm.deserialize(self.request.POST.get("pending_form", ""))


def redirect_if_used(view: View) -> View:
    """Send the session that used a one-time link to that link's destination, as after Back."""

    @wraps(view)
    def wrapper(request: HttpRequest, key: str) -> HttpResponseBase:
        digest = Secret.digest_of(key)
        used_digest, destination = request.session.get(USED_LINK_SESSION_KEY, ("", ""))
        if used_digest == digest and request.user.is_authenticated:
            username = request.user.get_username()
            messages.info(request, f"You have used that link, and are signed in as {username}.")
            return redirect(destination)
        response = view(request, key)
        if "Location" in response:
            request.session[USED_LINK_SESSION_KEY] = (digest, response["Location"])
        return response

    return wrapper


@login_not_required
@redirect_if_used
def administrator_link(request: HttpRequest, key: str) -> HttpResponse:
    link = AccountLink.find(key, purpose=AccountLink.Purpose.ADMINISTRATOR)
    form = AccountForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            user = accounts.create_administrator(link=link, **form.cleaned_data)
            return _enter(request, user, "home")
    return render(request, "entry/administrator.html", {"form": form})


@login_not_required
@redirect_if_used
def password_link(request: HttpRequest, key: str) -> HttpResponse:
    link = AccountLink.find(key, purpose=AccountLink.Purpose.PASSWORD)
    form = PasswordForm(posted(request), initial={"username": str(link.user)})
    if form.is_valid():
        return _enter(request, accounts.choose_password(link=link, **form.cleaned_data), "home")
    return render(request, "entry/password.html", {"form": form, "owner": link.user})


@login_not_required
@redirect_if_used
def invitation(request: HttpRequest, key: str) -> HttpResponse:
    invited = Invitation.find(key)
    user = request.user if isinstance(request.user, User) and not request.user.is_demo else None
    if user and "as_current_user" in request.POST:
        studies.accept_invitation(invitation=invited, user=user)
        return redirect("study", invited.study.slug)
    form = AccountForm(posted(request), initial={"username": slugify(invited.name, True)})
    if form.is_valid():
        with refusals_on(form):
            newcomer = studies.accept_as_newcomer(invitation=invited, **form.cleaned_data)
            return _enter(request, newcomer.user, "study", invited.study.slug)
    context = {"form": form, "invitation": invited, "current_user": user}
    return render(request, "entry/invitation.html", context)


@login_not_required
def demo_link(request: HttpRequest, key: str) -> HttpResponse:
    """It works until the next start, since it opens nothing but the demo."""
    login(request, AccountLink.find(key, purpose=AccountLink.Purpose.DEMO).user)
    return _to_demo_work(request)


@require_POST
def switch_demo_role(request: Request) -> HttpResponse:
    user = {role.value: u for role, u in demo.demo_users().items()} if request.user.is_demo else {}
    if request.POST.get("role") not in user:
        raise NotAllowed("Only a demo account can switch to another demo role.")
    login(request, user[request.POST["role"]])
    return _to_demo_work(request)


def _enter(request: HttpRequest, user: User, *destination: str) -> HttpResponse:
    login(request, user)
    return remember_browser(redirect(*destination), user)


def _to_demo_work(request: HttpRequest) -> HttpResponse:
    role = request.user.get_username().removeprefix(accounts.DEMO_PREFIX)
    if role in (Role.ANNOTATOR, Role.REVIEWER):
        return redirect("desk", demo.SLUG, 1 if role == Role.ANNOTATOR else 2)
    return redirect("disputes" if role == Role.EXPERT else "study", demo.SLUG)
