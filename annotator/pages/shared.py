"""What the views share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase

from annotator.accounts.models import User
from annotator.core.errors import Refused
from annotator.studies.models import Member, Role
from annotator.studies.selectors import current_codebook, member_of, require_role

View = Callable[..., HttpResponseBase]

# Fields of every POST form: `{% csrf_token %}` adds the first, and `forms.js` the others.
CSRF_FIELD = "csrfmiddlewaretoken"
SUBMISSION_ID_FIELD = "submission_id"
OWNER_FIELD = "page_owner"


class Request(HttpRequest):
    """A request from someone who is signed in."""

    user: User
    member: Member


def study_page(*roles: Role) -> Callable[[View], View]:
    """Turn the address's slug into the member, who must hold one of the roles if any is given."""

    def decorate(view: View) -> View:
        @wraps(view)
        def checked(request: Request, slug: str, **arguments: Any) -> HttpResponseBase:
            request.member = member_of(user=request.user, slug=slug)
            require_role(request.member, *(roles or Role))
            return view(request, request.member, **arguments)

        return checked

    return decorate


def posted(request: HttpRequest) -> Any:
    """Form data, or None for a form that has yet to be filled in."""
    return request.POST if request.method == "POST" else None


def ticks_in(request: Request) -> list[str] | None:
    """The sub-categories that go with a form's yes, or None if it did not ask for them."""
    if request.POST.get("label") != "positive" or "asked" not in request.POST:
        return None
    offered = current_codebook(request.member.study).subcategories
    if {it["name"] for it in offered} != set(request.POST.getlist("asked")):
        raise Refused("Nothing is saved: the sub-categories have just changed. Answer again.")
    return request.POST.getlist("subcategories")


def valid(form: forms.Form) -> dict[str, Any]:
    """The data of a form that is not shown again, or its first fault as a refusal."""
    for name, errors in form.errors.items():
        raise Refused(f"{form[name].label}: {errors[0]}")
    return form.cleaned_data


@contextmanager
def refusals_on(form: forms.BaseForm) -> Iterator[None]:
    """Show a refusal above the form, which keeps what was typed."""
    try:
        yield
    except Refused as refusal:
        form.add_error(None, str(refusal))


@contextmanager
def refusals_as_messages(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        messages.error(request, str(refusal))


def chart(svg: bytes) -> HttpResponse:
    policy = {"Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'"}
    return HttpResponse(svg, content_type="image/svg+xml", headers=policy)
