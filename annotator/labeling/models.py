import random
from typing import Any, cast

from django.db import models
from django.db.models import Q
from django.utils import timezone

from annotator.corpus.models import Tweet
from annotator.labeling.outcome import Label, Status
from annotator.studies.models import Member, Review, Role, Study

ROLE_IN_ROUND = {1: Role.ANNOTATOR, 2: Role.REVIEWER}
MAX_NOTE_LENGTH = 5000


def random_key() -> float:
    return random.random()


class Case(models.Model):
    """A tweet on its way through the protocol, under the settings that it started with."""

    class Pick(models.TextChoices):
        MODEL = "model"
        RANDOM = "random"
        LIGHTER_MIX = "lighter_mix"  # At random, among the tweets that the model has not picked.

    tweet = models.OneToOneField(Tweet, models.CASCADE, primary_key=True)
    study = models.ForeignKey(Study, models.CASCADE, related_name="cases", db_index=False)
    picked_by = models.CharField(max_length=20, choices=Pick)
    # Whether it came from the top of the ranking or at random, as the stopping test needs.
    is_draw = models.BooleanField(db_default=True)
    suggestion = models.JSONField(null=True)  # Kept even if withheld, to measure its sway.
    is_blind = models.BooleanField()
    is_overlap = models.BooleanField()
    review = models.CharField(max_length=10, choices=Review)
    review_negatives = models.FloatField()
    random_key = models.FloatField(default=random_key)
    # The latest result of `outcome.derive`.
    status = models.CharField(max_length=10, choices=Status, default=Status.UNLABELLED)
    label = models.SmallIntegerField(null=True)
    paper_label = models.SmallIntegerField(null=True)
    training_label = models.SmallIntegerField(null=True)
    # The answers that no vote on them contradicts, and those over which votes differ.
    subcategories = models.JSONField(null=True)
    split_subcategories = models.JSONField(null=True)
    # Its counted votes, as [round, member, label, could see votes]. Kappa counts equal tallies.
    tally = models.JSONField(default=list)

    class Meta:
        indexes = [
            models.Index(fields=["study", "status", "label", "random_key"], name="by_status")
        ]

    def suggestion_in(self, round: int) -> dict[str, Any] | None:
        return self.suggestion if round == 1 and not self.is_blind else None


class Item(models.Model):
    """A tweet with an expert's answer, for training or for checking people."""

    class Use(models.TextChoices):
        TRAINING = "training", "Training, with feedback"
        CHECK = "check", "An unmarked check in the queue"

    study = models.ForeignKey(Study, models.CASCADE, related_name="items")
    use = models.CharField(max_length=10, choices=Use)
    source_id = models.TextField()
    text = models.TextField()
    label = models.CharField(max_length=10, choices=Label)
    why = models.TextField()
    case = models.ForeignKey(Case, models.CASCADE, null=True, related_name="items")  # If promoted.
    is_retired = models.BooleanField(default=False)

    @property
    def tweet(self) -> Tweet:
        return self.case.tweet if self.case else Tweet(source_id=self.source_id, text=self.text)


class TrainingAnswer(models.Model):
    member = models.ForeignKey(Member, models.CASCADE, related_name="training_answers")
    attempt = models.PositiveIntegerField()
    item = models.ForeignKey(Item, models.CASCADE, related_name="answers")
    label = models.CharField(max_length=10, choices=Label)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["member", "attempt", "item"], name="one_answer_a_try")
        ]

    @property
    def is_right(self) -> bool:
        return self.label == self.item.label


class Assignment(models.Model):
    """A tweet that someone has been given. It outlives its lease, so a late vote has a home."""

    class State(models.TextChoices):
        OPEN = "open"
        VOTED = "voted"
        SKIPPED = "skipped"

    # A check item has no case, and so no place: its vote is surplus, outside labels and kappa.
    case = models.ForeignKey(
        Case, models.CASCADE, null=True, related_name="assignments", db_index=False
    )
    item = models.ForeignKey(
        Item, models.CASCADE, null=True, related_name="assignments", db_index=False
    )
    member = models.ForeignKey(Member, models.CASCADE, related_name="assignments")
    round = models.PositiveSmallIntegerField()
    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    # True while it waits in the member's prefetch buffer, and has never been displayed.
    is_prefetched = models.BooleanField(db_default=False)
    outcome_seen = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["case", "member"], name="one_turn_a_person"),
            models.UniqueConstraint(
                fields=["item", "member"],
                condition=Q(item__isnull=False),
                name="one_check_a_person",
            ),
        ]

    @property
    def tweet(self) -> Tweet:
        return cast(Case | Item, self.case or self.item).tweet

    @classmethod
    def spent_in(cls, round: int) -> models.QuerySet[Assignment]:
        """Return the assignments that bar their member from the same tweet in `round`.

        An unanswered one does so only if it is of the other round and has been displayed.
        """
        return cls.objects.exclude(Q(round=round) | Q(is_prefetched=True), state=cls.State.OPEN)


class Place(models.Model):
    """A vote that a tweet is owed. Whoever holds it has a lease; a counted vote fills it."""

    case = models.ForeignKey(Case, models.CASCADE, related_name="places", db_index=False)
    study = models.ForeignKey(Study, models.CASCADE, related_name="places", db_index=False)
    round = models.PositiveSmallIntegerField()
    seat = models.PositiveSmallIntegerField(default=1)
    holder = models.OneToOneField(Assignment, models.SET_NULL, null=True)
    leased_to = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="leases")
    leased_since = models.DateTimeField(null=True)
    leased_until = models.DateTimeField(null=True)
    is_filled = models.BooleanField(default=False)
    # Who gave the other overlap vote. It spares the queue a look at each of their assignments.
    not_for = models.ForeignKey(
        Member, models.SET_NULL, null=True, related_name="+", db_index=False
    )
    # In round 2, how many negatives this place calls for; -1 if it is one of them.
    decoys_owed = models.FloatField(default=0)
    random_key = models.FloatField(default=random_key)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["case", "round", "seat"], name="one_place_a_seat")
        ]
        indexes = [
            models.Index(fields=["study", "round", "decoys_owed"], name="decoy_balance"),
            models.Index(
                fields=["study", "round", "random_key", "not_for"],
                condition=Q(is_filled=False),
                name="places_owed",
            ),
        ]


class Vote(models.Model):
    class Standing(models.TextChoices):
        COUNTED = "counted"
        SURPLUS = "surplus"  # It came after its place had gone to someone else.
        SUPERSEDED = "superseded"
        VOID = "void"

    LIVE = (Standing.COUNTED, Standing.SURPLUS)
    # What a voter is told counts. It includes votes on check items, which must not stand out.
    COUNTED_FOR_VOTER = Q(standing=Standing.COUNTED) | Q(
        standing=Standing.SURPLUS, assignment__case=None
    )

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="votes")
    label = models.CharField(max_length=10, choices=Label)
    subcategories = models.JSONField(null=True)  # 0 or 1 for each that was asked.
    note = models.TextField(blank=True)
    standing = models.CharField(max_length=10, choices=Standing)
    codebook_version = models.PositiveIntegerField()
    could_see_votes = models.BooleanField()
    seconds = models.FloatField()
    request_id = models.CharField(max_length=64, blank=True, db_default="")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["assignment"],
                condition=Q(standing__in=["counted", "surplus"]),
                name="one_live_vote",
            )
        ]

    @property
    def is_counted_for_voter(self) -> bool:
        """Evaluate `COUNTED_FOR_VOTER` for this vote."""
        is_check = self.standing == self.Standing.SURPLUS and self.assignment.case_id is None
        return is_check or self.standing == self.Standing.COUNTED


class Verdict(models.Model):
    """What rulings on tweets and on terms have in common."""

    reason = models.TextField()
    expert_voted = models.BooleanField()
    is_superseded = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True


class Ruling(Verdict):
    case = models.ForeignKey(Case, models.CASCADE, related_name="rulings")
    expert = models.ForeignKey(Member, models.CASCADE, related_name="rulings")
    label = models.CharField(max_length=10, choices=Label)
    subcategories = models.JSONField(null=True)
    codebook_version = models.PositiveIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["case"], condition=Q(is_superseded=False), name="one_ruling_stands"
            ),
            models.CheckConstraint(condition=~Q(label="unsure"), name="a_ruling_is_sure"),
        ]


class Suggestion(models.Model):
    """A tweet that the model would have read next."""

    tweet = models.OneToOneField(Tweet, models.CASCADE, primary_key=True)
    study = models.ForeignKey(Study, models.CASCADE, related_name="suggestions", db_index=False)
    rank = models.PositiveIntegerField()
    is_draw = models.BooleanField()
    content = models.JSONField()  # {"probability", "label", "reasons", "basis", "model_version"}

    class Meta:
        indexes = [models.Index(fields=["study", "rank"], name="best_first")]


class Flag(models.Model):
    """A tweet that a detector flagged and a researcher sent to the queue. Keys give the order."""

    tweet = models.OneToOneField(Tweet, models.CASCADE, related_name="+")
    study = models.ForeignKey(Study, models.CASCADE, related_name="flags")


class Opinion(models.Model):
    """A suggestion for the expert, from a model that had not learned from this tweet."""

    case = models.OneToOneField(Case, models.CASCADE, primary_key=True)
    content = models.JSONField()
    doubt = models.FloatField(default=0, db_index=True)  # From 0 to 1.
    doubted = models.SmallIntegerField(null=True)  # The label that it was measured against.


class SubcategoryChances(models.Model):
    """If the tweet is positive, how likely each sub-category is. It joins the suggestion."""

    tweet = models.OneToOneField(Tweet, models.CASCADE, primary_key=True, related_name="chances")
    study = models.ForeignKey(Study, models.CASCADE, related_name="+")
    chances = models.JSONField()
