from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from annotator.labeling import voting
from annotator.pages.baseline import BaselineForm
from annotator.pages.shared import Request, posted, refusals_as_messages, refusals_on, study_page
from annotator.reports.progress import contributions
from annotator.studies import services
from annotator.studies.models import Member, Review, Role, Study
from annotator.studies.selectors import locked_study, open_invitations


class InvitationForm(forms.Form):
    name = forms.CharField(max_length=60, label="Who is it for?")
    roles = forms.MultipleChoiceField(
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "Choose at least one role."},
        choices=[
            (Role.ANNOTATOR, "Annotator: labels in round 1"),
            (Role.REVIEWER, "Reviewer: labels in round 2"),
            (Role.EXPERT, "Expert: rules on disputes, writes the codebook"),
            (Role.RESEARCHER, "Researcher: imports, invites, configures, exports"),
        ],
    )


class RolesForm(BaselineForm):
    """The roles of every member, with one field for each."""

    def __init__(self, data: QueryDict | None, study: Study) -> None:
        self.study = study
        self.members = self._load_members()
        super().__init__(data, initial=self._get_roles())
        for name, member in self.members.items():
            self.fields[name] = forms.MultipleChoiceField(
                label=f"Roles of {member.user.username}", choices=Role.choices, required=False
            )

    @transaction.atomic
    def save(self) -> list[Member]:
        """Store all of the edited roles or none, and return the members whose roles changed."""
        locked_study(self.study.pk)
        self.members = self._load_members()
        self.merge_edits(self._get_roles())
        # Researchers first, since a study must have one at every step.
        edits = sorted(self.edits.items(), key=lambda edit: Role.RESEARCHER not in edit[1])
        return [services.set_roles(member=self.members[name], roles=roles) for name, roles in edits]

    def _load_members(self) -> dict[str, Member]:
        members = self.study.members.select_related("user").order_by("user__username")
        return {get_roles_field_name(member): member for member in members}

    def _get_roles(self) -> dict[str, list[Role]]:
        return {name: member.roles for name, member in self.members.items()}


def get_roles_field_name(member: Member) -> str:
    return f"roles-{member.pk}"


@study_page(Role.RESEARCHER)
def team(request: Request, member: Member) -> HttpResponse:
    people = contributions(member.study)
    is_roles_form = request.POST.get("action") == "roles"
    roles_form = RolesForm(request.POST if is_roles_form else None, member.study)
    if roles_form.is_valid():
        with refusals_on(roles_form):
            return _save_roles(request, member, roles_form)

    # In a team of two, the founder's tweets can be reviewed only by the other.
    partner = member.is_annotator and member.is_reviewer and member.study.review != Review.NONE
    initial = {"roles": [Role.ANNOTATOR, Role.REVIEWER] if partner else [Role.ANNOTATOR]}
    form, link = InvitationForm(None if is_roles_form else posted(request), initial=initial), ""
    if form.is_valid():
        link = services.invite(study=member.study, **form.cleaned_data)
        form = InvitationForm(initial=initial)
    context = {
        "form": form,
        "link": link,
        "roles": list(Role),
        "roles_form": roles_form,
        "rows": [(row, roles_form[get_roles_field_name(row.member)]) for row in people],
        "invitations": open_invitations(member.study),
    }
    return render(request, "study/team.html", context)


def _save_roles(request: Request, member: Member, form: RolesForm) -> HttpResponse:
    had_invitations = open_invitations(member.study).exists()
    changed_members = form.save()
    for changed in changed_members:
        status = f"is now {', '.join(changed.roles)}" if changed.roles else "has left the study"
        messages.success(request, f"{changed.user.username} {status}.")
    if not changed_members:
        messages.success(request, form.describe_edits())
    if had_invitations and not open_invitations(member.study).exists():
        messages.warning(request, "Open invitations are withdrawn, as a researcher has gone.")
    member.refresh_from_db()
    return redirect("team", member.study.slug) if member.is_researcher else redirect("home")


@study_page(Role.RESEARCHER)
def void_votes(request: Request, member: Member, pk: int) -> HttpResponse:
    other = get_object_or_404(member.study.members, pk=pk)
    if request.method != "POST":
        return render(request, "study/void_votes.html", {"other": other})
    with refusals_as_messages(request):
        messages.success(request, f"Votes voided: {voting.void_votes(member=other):,}.")
    return redirect("team", member.study.slug)


@require_POST
@study_page(Role.RESEARCHER)
def withdraw_invitation(request: Request, member: Member, pk: int) -> HttpResponse:
    services.withdraw_invitation(study=member.study, invitation_id=pk)
    messages.success(request, "The invitation is no longer open.")
    return redirect("team", member.study.slug)
