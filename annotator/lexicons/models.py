from django.db import models
from django.db.models import Q
from django.utils import timezone

from annotator.accounts.models import User
from annotator.labeling.models import Verdict, Vote
from annotator.labeling.outcome import Status
from annotator.studies.models import Member, Study
from modeling.text.literals import is_literal
from modeling.text.tokens import phrase, words

UNRANKED = 1_000_000


class Kind(models.TextChoices):
    GROUP = "group", "Group names"
    INDIVIDUAL = "individual", "Individual names"
    CONVENTIONAL = "conventional", "Uppercase exclusion list"
    EMPHATIC = "emphatic", "Capitals marked emphatic"  # No cue reads it. It records a decision.
    PROFANE = "profane", "Profanity"
    KILL = "kill", "Forms of “kill”"
    EMPATHY = "empathy", "Empathy"
    NEWS = "news", "News handles"
    HOSTILE = "hostile", "Hostile words"
    SLURS = "slurs", "Slurs to mask"  # No cue reads it.


NAME_KINDS = (Kind.GROUP, Kind.INDIVIDUAL)


class ListVersion(models.Model):
    """A change to a list. The list is its changes, replayed in order."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="list_versions", db_index=False)
    kind = models.CharField(max_length=20, choices=Kind)
    number = models.PositiveIntegerField()
    added = models.JSONField()
    removed = models.JSONField()
    author = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    reason = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["study", "kind", "number"], name="one_list_a_version")
        ]


class Vocabulary(models.Model):
    """What the last scan of the corpus found, beside its terms."""

    study = models.OneToOneField(Study, models.CASCADE, primary_key=True, related_name="+")
    corpus_revision = models.UUIDField()
    scanned_at = models.DateTimeField()
    tweets = models.PositiveIntegerField()
    is_sample = models.BooleanField()
    uppercase = models.JSONField()


class TermLabel(models.TextChoices):
    GROUP = "group"
    INDIVIDUAL = "individual"
    NEITHER = "neither"


class Term(models.Model):
    """A candidate name, in all its spellings."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="terms", db_index=False)
    key = models.TextField()
    text = models.TextField()
    spellings = models.JSONField(default=list)
    count = models.PositiveIntegerField(default=0)
    examples = models.JSONField(default=list)  # Tweets' keys.
    clues = models.JSONField(default=dict)
    # Proposed terms have rank 0, and the few hundred likeliest follow. The rest go by their prior.
    rank = models.PositiveIntegerField(default=UNRANKED)
    prior = models.FloatField(default=0)
    proposed_by = models.ForeignKey(Member, models.SET_NULL, null=True, db_index=False)
    # Both are set by its first judgment.
    judges = models.PositiveSmallIntegerField(null=True)
    started_at = models.DateTimeField(null=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.UNLABELLED)
    label = models.CharField(max_length=10, choices=TermLabel, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["study", "key"], name="one_term_a_key")]
        indexes = [models.Index(fields=["study", "status", "rank", "-prior"], name="likeliest")]

    @property
    def entry(self) -> str:
        """The term as a list entry. Only a proposed term can be literal."""
        return self.text if is_literal(self.key) else phrase(words(self.text))


class Turn(models.Model):
    """A term that is on someone's screen, or that they have skipped."""

    term = models.ForeignKey(Term, models.CASCADE, related_name="turns", db_index=False)
    member = models.ForeignKey(Member, models.CASCADE, related_name="term_turns")
    leased_until = models.DateTimeField(null=True)  # Null once it is skipped.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["term", "member"], name="one_turn_a_term")]


class Judgment(models.Model):
    term = models.ForeignKey(Term, models.CASCADE, related_name="judgments")
    member = models.ForeignKey(Member, models.CASCADE, related_name="judgments")
    label = models.CharField(max_length=10, choices=TermLabel)
    standing = models.CharField(max_length=10, choices=Vote.Standing)
    could_see_votes = models.BooleanField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["term", "member"],
                condition=Q(standing__in=["counted", "surplus"]),
                name="one_live_judgment",
            )
        ]


class TermRuling(Verdict):
    term = models.ForeignKey(Term, models.CASCADE, related_name="rulings")
    expert = models.ForeignKey(Member, models.CASCADE, related_name="term_rulings")
    label = models.CharField(max_length=10, choices=TermLabel)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["term"], condition=Q(is_superseded=False), name="one_term_ruling_stands"
            )
        ]
