"""A study with some of everything in it, and a sound request to each of the API's operations."""

from typing import Any, NamedTuple

from django.core.files.base import ContentFile

from annotator.accounts.models import User
from annotator.accounts.services import create_token, create_user
from annotator.corpus.options import Options
from annotator.detection.applying import Aim
from annotator.detection.services import start_scoring
from annotator.experiments.services import start_experiment
from annotator.exports.choices import Choices
from annotator.exports.services import start_export
from annotator.jobs.running import run_here
from annotator.labeling import queue, rulings, voting
from annotator.labeling.items import add_item
from annotator.lexicons.judging import judge_terms
from annotator.lexicons.services import propose_term
from annotator.removal.services import start_erasure
from annotator.studies.models import Role
from annotator.studies.services import add_member, create_study, invite, set_roles
from tests.support.files import delimited
from tests.support.samples import NAMED_TWEETS, labelled, tweets
from tests.support.team import import_file

AUTHOR, NOTE = "@an_author", "A colleague's note."
ANNOTATOR, EXPERT, RESEARCHER = {"annotator"}, {"expert"}, {"researcher"}
LEADS, MEMBERS = EXPERT | RESEARCHER, set(Role.values)
ANYONE = MEMBERS | {"outsider"}


class Sound(NamedTuple):
    """Who may send it, its path's arguments beside the slug, and its JSON or its file."""

    allowed: set[str]
    path: dict[str, Any] = {}
    body: dict[str, Any] | None = None
    file: str = ""


def busy_study(*roles):
    """Returns a request for each operation. What is someone's own is `owner`'s."""
    study = create_study(slug="flood", codebook="targets", overlap=1, review="none")
    owner, colleague, judge, leaver = (
        add_member(study=study, user=create_user(username=name), roles=its)
        for name, its in {
            "owner": roles,
            "colleague": ["annotator"],
            "judge": ["expert", "researcher"],
            "leaver": ["annotator"],
        }.items()
    )
    set_roles(member=leaver, roles=[])
    rows = [(*row, AUTHOR, "2020-06-01") for row in [*NAMED_TWEETS, *tweets(6, seed=1), ("7", "")]]
    first = import_file(study, delimited([("id", "text", "author", "date"), *rows]))
    import_file(study, delimited(labelled(40)), label_column="label")

    erasure = start_erasure(study=study, author=None, ids=["none of ours"])
    run_here(erasure.job)

    def vote(member, label, **ballot):
        assignment = queue.claim_next(member=member, round=1)
        voting.cast_vote(assignment=assignment, ballot=voting.Ballot(label, **ballot))
        return assignment

    while queue.claim_next(member=colleague, round=1):
        vote(colleague, "negative", note=NOTE)
    ruled, promoted, disputed, corrected = (
        vote(owner, "positive", subcategories=[]) for _ in range(4)
    )
    skipped, held = (queue.claim_next(member=owner, round=1, ahead=it) for it in (False, True))
    ruling, model = (
        rulings.rule(expert=judge, case=it.case, label="positive", reason="It blames.")
        for it in (ruled, promoted)
    )
    term, unjudged = (propose_term(member=owner, text=text) for text in ("Veshti", "hill folk"))
    for member, label in ((owner, "group"), (colleague, "neither")):
        judge_terms(member=member, labels={term.pk: label})
    item, retired = (
        add_item(study=study, use=use, text=use, label="positive", why="It blames.")
        for use in ("training", "check")
    )
    spare = import_file(study, delimited([("id", "text"), ("8", "A spare tweet.")]))
    plan = {"models": ["knn"], "seeds": 1, "splits": False, "cue_groups": False}
    experiment = {"pk": start_experiment(study=study, author=judge.user, **plan).pk}
    new = "id,text\n10,blame them all\n"
    scoring, unwanted = (
        start_scoring(
            study=study,
            author=None,
            files=[ContentFile(new.encode(), "new.csv")],
            options=Options(),
            aim=Aim(threshold=0.01),
            suffix=".csv",
        )
        for _ in range(2)
    )
    export, needless = (
        start_export(study=study, author=judge.user, choices=Choices()) for _ in range(2)
    )
    invite(study=study, name="Newcomer", roles=["annotator"])
    create_token(user=owner.user, name="Spare")
    User.objects.update(may_create_studies=True)

    verdict, profane = {"label": "negative", "reason": "No blame."}, {"kind": "profane"}
    return {
        "next_assignment": Sound(ANNOTATOR, body={"round": 1}),
        "hand": Sound(ANNOTATOR, body={"round": 1}),
        "vote": Sound(ANNOTATOR, {"pk": held.pk}, {"label": "positive"}),
        "correct_vote": Sound(ANNOTATOR, {"pk": corrected.pk}, {"label": "positive"}),
        "correct_note": Sound(ANNOTATOR, {"pk": corrected.pk}, {"note": "On reflection."}),
        "skip": Sound(ANNOTATOR, {"pk": skipped.pk}),
        "set_lighter_mix": Sound(ANNOTATOR, body={"is_on": False}),
        "list_disputes": Sound(LEADS),
        "list_stuck": Sound(LEADS),
        "list_doubted": Sound(LEADS),
        "list_noted": Sound(LEADS),
        "rule": Sound(EXPERT, {"pk": disputed.case_id}, verdict),
        "correct_ruling": Sound(EXPERT, {"pk": ruling.pk}, verdict),
        "promote_ruling": Sound(EXPERT, {"pk": model.pk}, {"use": "codebook"}),
        "read_account": Sound(ANYONE),
        "list_tokens": Sound(ANYONE),
        "create_token": Sound(ANYONE, body={"name": "Notebook"}),
        "revoke_token": Sound(ANNOTATOR, {"pk": owner.user.tokens.get().pk}),
        "list_studies": Sound(ANYONE),
        "create_study": Sound(ANNOTATOR, body={"name": "Drought"}),
        "read_study": Sound(MEMBERS),
        "read_settings": Sound(RESEARCHER),
        "change_settings": Sound(RESEARCHER, body={"overlap": 0.5}),
        "read_codebook": Sound(MEMBERS),
        "read_codebook_version": Sound(MEMBERS, {"version": 1}),
        "edit_codebook": Sound(LEADS, body={"based_on": 1}),
        "note_codebook_read": Sound(MEMBERS, body={"version": 1}),
        "list_items": Sound(LEADS),
        "add_item": Sound(
            LEADS, body={"use": "check", "text": "A", "label": "positive", "why": "B"}
        ),
        "change_item": Sound(LEADS, {"pk": item.pk}, {"label": "negative"}),
        "retire_item": Sound(LEADS, {"pk": retired.pk}),
        "read_training_rules": Sound(LEADS),
        "change_training_rules": Sound(LEADS, body={"check_share": 0.1}),
        "list_members": Sound(RESEARCHER),
        "set_roles": Sound(RESEARCHER, {"pk": colleague.pk}, {"roles": ["reviewer"]}),
        "void_votes": Sound(RESEARCHER, {"pk": leaver.pk}),
        "list_invitations": Sound(RESEARCHER),
        "invite": Sound(RESEARCHER, body={"name": "Ana", "roles": ["reviewer"]}),
        "withdraw_invitation": Sound(RESEARCHER, {"pk": study.invitations.get().pk}),
        "list_activity": Sound(RESEARCHER),
        "list_imports": Sound(RESEARCHER),
        "start_import": Sound(RESEARCHER, file="id,text\n9,Another tweet.\n"),
        "read_import": Sound(RESEARCHER, {"pk": first.pk}),
        "list_rejected_rows": Sound(RESEARCHER, {"pk": first.pk}),
        "withdraw_import": Sound(RESEARCHER, {"pk": spare.pk}),
        "list_jobs": Sound(LEADS),
        "read_job": Sound(LEADS, {"pk": first.job_id}),
        "read_funnel": Sound(RESEARCHER),
        "change_funnel": Sound(RESEARCHER, body={"folding": "copies"}),
        "translate": Sound(RESEARCHER, body={"into": "en"}),
        "put_back": Sound(RESEARCHER, body={"id": "1"}),
        "list_tweets": Sound(LEADS),
        "read_tweet": Sound(LEADS, {"id": ruled.tweet.source_id}),
        "read_lists": Sound(LEADS),
        "read_list": Sound(LEADS, profane),
        "read_list_version": Sound(LEADS, profane | {"version": 1}),
        "list_changes": Sound(LEADS, profane),
        "change_list": Sound(LEADS, profane, {"add": ["drat"], "reason": "It is rude."}),
        "list_terms": Sound(LEADS),
        "propose_term": Sound(MEMBERS, body={"text": "Dorn"}),
        "next_terms": Sound(ANNOTATOR),
        "judge_terms": Sound(
            ANNOTATOR, body={"judgments": [{"term": unjudged.pk, "label": "group"}]}
        ),
        "rule_on_term": Sound(EXPERT, {"pk": term.pk}, {"label": "group", "reason": "A people."}),
        "read_capitals": Sound(ANNOTATOR | LEADS),
        "mark_capitals": Sound(ANNOTATOR | LEADS, body={"marks": {}}),
        "read_subcategory_words": Sound(LEADS),
        "read_progress": Sound(LEADS),
        "order_random_tweets": Sound(RESEARCHER, body={"random_owed": 5}),
        "read_agreement": Sound(LEADS),
        "read_people": Sound(LEADS),
        "read_cues": Sound(LEADS),
        "read_model": Sound(LEADS),
        "list_model_versions": Sound(LEADS),
        "check_labels": Sound(LEADS),
        "retry_model": Sound(LEADS),
        "list_experiments": Sound(LEADS),
        "start_experiment": Sound(LEADS, body=plan),
        "read_experiment": Sound(LEADS, experiment),
        "run_experiment_again": Sound(LEADS, experiment),
        "cancel_experiment": Sound(LEADS, experiment),
        "download_result": Sound(LEADS, experiment | {"name": "models.csv"}),
        "download_labels_used": Sound(RESEARCHER, experiment),
        "export_now": Sound(RESEARCHER),
        "start_export": Sound(RESEARCHER, body={"format": "zip", "public": True}),
        "list_exports": Sound(RESEARCHER),
        "read_export": Sound(RESEARCHER, {"pk": export.pk}),
        "download_export": Sound(RESEARCHER, {"pk": export.pk}),
        "delete_export": Sound(RESEARCHER, {"pk": needless.pk}),
        "score_texts": Sound(RESEARCHER, body={"texts": ["blame them"], "recall": 0.9}),
        "make_detector": Sound(RESEARCHER, body={"embeddings": False}),
        "list_detectors": Sound(RESEARCHER),
        "read_detector": Sound(RESEARCHER, {"version": 1}),
        "download_detector": Sound(RESEARCHER, {"version": 1}),
        "start_scoring": Sound(RESEARCHER, file=new),
        "list_scorings": Sound(RESEARCHER),
        "read_scoring": Sound(RESEARCHER, {"pk": scoring.pk}),
        "download_scoring": Sound(RESEARCHER, {"pk": scoring.pk}),
        "queue_flagged": Sound(RESEARCHER, {"pk": scoring.pk}, {"count": 1}),
        "delete_scoring": Sound(RESEARCHER, {"pk": unwanted.pk}),
        "erase_tweets": Sound(RESEARCHER, body={"ids": ["8"]}),
        "preview_erasure": Sound(RESEARCHER, body={"ids": ["8"]}),
        "list_erasures": Sound(RESEARCHER),
        "read_erasure": Sound(RESEARCHER, {"pk": erasure.pk}),
        "delete_study": Sound(RESEARCHER, body={"name": "flood"}),
    }
