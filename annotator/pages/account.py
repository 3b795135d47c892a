"""A person's own password and API tokens."""

from django import forms
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.forms import PasswordChangeForm
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from annotator.accounts import services
from annotator.accounts.throttling import Allowance, guessing, remember_browser
from annotator.core.errors import TooMany
from annotator.pages.shared import Request


class TokenForm(forms.Form):
    name = forms.CharField(max_length=60, label="What is it for?")


class NewPasswordForm(PasswordChangeForm):
    def __init__(self, request: Request, data: QueryDict | None) -> None:
        super().__init__(request.user, data)
        # The session's own, so that whoever steals one cannot stop the owner from ending it.
        self.allowance = Allowance(f"session {request.session.session_key}")
        self.fields["new_password1"].help_text = "At least 8 characters."
        self.fields["old_password"].widget.attrs.pop("autofocus")

    def clean_old_password(self) -> str:
        try:
            with guessing(self.allowance):
                return super().clean_old_password()
        except TooMany as refusal:
            raise forms.ValidationError(str(refusal)) from None


def account(request: Request) -> HttpResponse:
    action = request.POST.get("action")
    password_form = NewPasswordForm(request, request.POST if action == "password" else None)
    if password_form.is_valid():
        password = password_form.cleaned_data["new_password1"]
        services.set_password(user=request.user, password=password)
        update_session_auth_hash(request, request.user)
        messages.success(request, "Your password is changed, and your other sessions have ended.")
        if request.user.tokens.exists():
            messages.info(request, "Your API tokens still work. Revoke any that you do not trust.")
        return remember_browser(redirect("account"), request.user)

    token_form, key = TokenForm(request.POST if action == "token" else None), ""
    if token_form.is_valid():
        key = services.create_token(user=request.user, **token_form.cleaned_data)
        token_form = TokenForm()
    context = {"password_form": password_form, "token_form": token_form, "key": key}
    return render(request, "account.html", context)


@require_POST
def revoke_token(request: Request, pk: int) -> HttpResponse:
    services.revoke_token(user=request.user, token_id=pk)
    messages.success(request, "The token is revoked.")
    return redirect("account")
