"""Which source ids a public export may contain. An id of any other form is hidden."""

import re

from annotator.corpus.mapping.ids import MADE_ID, STATUS_LINK

# Each link format, and the template of its platform's post id. The first match applies.
_LINK_FORMATS = [
    (STATUS_LINK, r"\1"),
    (re.compile(r"\S+/status(?:es)?/(\d+)\b"), r"\1"),
    (re.compile(r"\S+/@[^/\s]+/(\d{15,})\b"), r"\1"),  # Mastodon.
    (re.compile(r"(?:\S*reddit\.com)?/r/\w+/comments/\w+/[^/?\s]*/([a-z0-9]+)\b"), r"t1_\1"),
    (re.compile(r"(?:\S*reddit\.com)?/r/\w+/comments/([a-z0-9]+)\b"), r"t3_\1"),
]
_BLUESKY_URI = re.compile(r"at://did:plc:[a-z0-9]+/app\.bsky\.feed\.post/[a-z0-9]+")
_GNIP_ID = re.compile(r"tag:search\.twitter\.com,2005:\d+")
_ASCII_TOKEN = re.compile(r"[\w.:=+#|-]+", re.ASCII)
_DOMAIN_NAME = re.compile(r"[a-z0-9]\.[a-z]{2}", re.IGNORECASE)
_TITLE_SLUG = re.compile(r"(?:^|[_+-])(?:[A-Za-z][a-z]*[_+-]){3}[A-Za-z][a-z]*(?:$|[_+-])")


def extract_post_id(source_id: str) -> str:
    """Return the post id in the link `source_id`, without its author or title, or ""."""
    if "/" in source_id:
        for pattern, template in _LINK_FORMATS:
            if match := pattern.match(source_id):
                return match.expand(template)
    return ""


def is_opaque_id(source_id: str) -> bool:
    """Return whether `source_id` is a code, and not a link, a name, a title or a text hash."""
    if _BLUESKY_URI.fullmatch(source_id) or _GNIP_ID.fullmatch(source_id):
        return True
    if MADE_ID.fullmatch(source_id) or not _ASCII_TOKEN.fullmatch(source_id):
        return False
    return not (_DOMAIN_NAME.search(source_id) or _TITLE_SLUG.search(source_id))
