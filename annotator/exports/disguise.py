"""What stands in for names and telling ids. Without the study's secret, it is noise."""

import hmac
import re
from functools import cached_property
from operator import itemgetter

from django.db.models import Value
from django.db.models.functions import Replace

from annotator.corpus.models import Tweet
from annotator.exports.formats.cells import Row
from annotator.exports.models import Secret
from annotator.exports.public_ids import extract_post_id, is_opaque_id
from annotator.studies.models import Study

_NAME = re.compile("[A-Za-z]{3}")  # A shorter one could be part of an id by chance.


class Disguise:
    def __init__(self, study: Study) -> None:
        self._study = study
        self._key = Secret.objects.get_or_create(study=study)[0].key.encode()

    def digest(self, purpose: str, value: str) -> str:
        return hmac.digest(self._key, f"{purpose}:{value}".encode(), "sha256").hex()

    def name(self, name: str) -> str:
        return f"person-{self.digest('name', name)[:12]}"

    def id(self, id: str) -> str:
        """Return the public form of `id`: itself, a link's post id, or a keyed hash."""
        if post_id := extract_post_id(id):
            return post_id
        if id.isdecimal() or (is_opaque_id(id) and id not in self._ids_with_author):
            return id
        return f"hidden-{self.digest('id', id)[:20]}"

    @cached_property
    def _ids_with_author(self) -> set[str]:
        """Return the ids that contain their tweet's author, if that is a name and not a code."""
        tweets = Tweet.objects.filter(study=self._study).exclude(author="")
        matches = tweets.filter(source_id__icontains=Replace("author", Value("@"), Value("")))
        return {
            source_id
            for source_id, author in matches.values_list("source_id", "author").iterator()
            if _NAME.search(author) and not author.startswith("did:")
        }

    def tweet(self, tweet: Row) -> Row:
        original = tweet["duplicate_of"]
        return tweet | {
            "id": self.id(tweet["id"]),
            "duplicate_of": original and self.id(original),
            "votes": self._votes(tweet["votes"]),
            "other_votes": self._votes(tweet["other_votes"]),
        }

    def _votes(self, votes: list[Row]) -> list[Row]:
        """In a new order, since a file's may have been alphabetical."""
        renamed = (vote | {"annotator": self.name(vote["annotator"])} for vote in votes)
        return sorted(renamed, key=itemgetter("round", "annotator"))
