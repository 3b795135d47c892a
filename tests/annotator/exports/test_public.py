import io
import json
import zipfile

import pyarrow.parquet
import pytest

from annotator.corpus.models import Tweet
from annotator.exports.choices import FORMATS, ROWS
from annotator.removal.services import start_erasure
from annotator.studies.models import Study
from tests.support.files import delimited
from tests.support.team import Person, export_file, exported, import_file, new_study, run_jobs


def every_byte(content, format):
    """Unpacked, where the format is compressed."""
    if format == "parquet":
        return content + str(pyarrow.parquet.read_table(io.BytesIO(content)).to_pylist()).encode()
    if format in ("zip", "xlsx"):
        archive = zipfile.ZipFile(io.BytesIO(content))
        return b"".join(name.encode() + archive.read(name) for name in archive.namelist())
    return content


@pytest.mark.parametrize("format", FORMATS)
def test_no_byte_of_a_public_export_is_private(worked, format):
    linked = "id,text\nhttps://x.com/zqauthor/status/77,zqtext linked"
    made = import_file(worked, "text\nzqtext made\nzqtext made").tweets.earliest("pk").source_id
    import_file(worked, linked)
    secrets = [b"zq" + it for it in (b"text", b"author", b"note", b"ann", b"crowd", b"reason")]

    for rows in ROWS:
        private, public = (
            every_byte(export_file(worked, format, rows=rows, everything=True, public=it), format)
            for it in (False, True)
        )

        assert all(secret in private for secret in secrets)
        assert b"disputed" in public
        for secret in (*secrets, made.removeprefix("text-").encode(), b"2020-03-02"):
            assert secret not in public
        # Parquet's own bytes may spell two letters by chance.
        assert format == "parquet" or b"zq" not in public


def test_a_public_export_keeps_ids_and_labels_but_no_times_or_roles(worked):
    private, public = exported(worked), exported(worked, public=True)

    for name in ("id", "status", "label", "paper_label", "subcategories", "duplicate_of"):
        assert [row[name] for row in public] == [row[name] for row in private]
    said = {name for row in public for it in row["votes"] + row["rulings"] for name in it}
    assert said.isdisjoint({"time", "seconds", "could_see_votes", "ruled_by", "expert_voted"})


def test_pseudonyms_and_hidden_ids_hold_within_a_study_and_differ_between_studies():
    def stand_ins(study):
        original, copy = exported(study, public=True)
        assert copy["duplicate_of"] == original["id"] != copy["id"]
        return {original["id"], original["votes"][0]["annotator"]}

    studies = new_study(0, "one"), new_study(0, "two")
    for study in studies:
        import_file(study, "text\nsame\nsame")
        Person(study, "ann", "annotator").vote("negative")
    before = stand_ins(studies[0])
    Person(studies[0], "aaron", "annotator")

    assert stand_ins(studies[0]) == before
    assert stand_ins(studies[1]).isdisjoint(before)


def test_no_order_follows_the_real_names():
    study, crowd = new_study(0, overlap=1), list("abcdefgh")
    import_file(study, delimited([["text", *crowd], ["a", *"11111000"]]), vote_columns=crowd)
    import_file(study, delimited([["text"], *([f"post {n}"] for n in range(20))]))
    for name in "abcdefghijkl":
        Person(study, name, "annotator").vote("negative")

    rows = exported(study, public=True)
    archive = zipfile.ZipFile(io.BytesIO(export_file(study, "zip", public=True)))

    voters = [[vote["annotator"] for vote in row["votes"]] for row in rows]
    pairs = json.loads(archive.read("agreement.json"))["round_1"]["pairs"]
    assert len(pairs) > 3
    assert voters == list(map(sorted, voters))
    assert [[pair["a"], pair["b"]] for pair in pairs] == sorted(it for it in voters if len(it) == 2)


def export_public_id(source_id, author=""):
    study = new_study(0)
    import_file(study, delimited([("id", "text", "author"), (source_id, "Soup", author)]))
    (row,) = exported(study, public=True)
    return row["id"]


@pytest.mark.parametrize(
    ("source_id", "expected"),
    [
        ("https://x.com/zqname/status/77?s=20", "77"),
        ("twitter.com/zqname/status/77", "77"),
        ("https://social.example/@zqname/109876543210987654", "109876543210987654"),
        ("https://www.reddit.com/r/city/comments/abc123/zq_title/", "t3_abc123"),
        ("reddit.com/r/city/comments/abc123/zq_title/def456/?context=3", "t1_def456"),
    ],
)
def test_link_becomes_the_platforms_post_id(source_id, expected):
    assert export_public_id(source_id) == expected


@pytest.mark.parametrize(
    "source_id",
    [
        "https://bsky.app/profile/zqname.example/post/3kabc",
        "at://zqname.example/app.bsky.feed.post/3kabc",
        "zqname.example:17",
        "zqname/17",
        "@zqname-17",
        "They are to blame",
        "they-are-to-blame-17",
        "都是他们的错",
    ],
)
def test_id_that_may_contain_a_name_or_title_is_hidden(source_id):
    assert export_public_id(source_id).startswith("hidden-")


@pytest.mark.parametrize("source_id", ["twitter.com/zqname/status/77", "A title", "zqname_17"])
def test_tweet_can_be_erased_by_its_public_id(source_id):
    public_id = export_public_id(source_id, author="zqname")

    start_erasure(study=Study.objects.get(), author=None, ids=[public_id], keep_copies=False)
    run_jobs()

    assert not Tweet.objects.exists()


def test_id_that_contains_its_authors_name_is_hidden():
    assert export_public_id("ZqName_17", author="@zqname").startswith("hidden-")


@pytest.mark.parametrize(
    "source_id",
    [
        "1290000000000000123",
        "1234_5678",
        "t1_k3f9ab",
        "tag:search.twitter.com,2005:77",
        "sexism2022_english-9609",
        "123e4567-e89b-12d3-a456-426614174000",
        "at://did:plc:abc234def567/app.bsky.feed.post/3kabc",
    ],
)
def test_opaque_id_is_kept(source_id):
    assert export_public_id(source_id, author="1234") == source_id


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("rows", ROWS)
@pytest.mark.parametrize("codebook", ["blank", "toxicity"])
def test_subcategory_that_the_codebook_lacks_is_not_public(codebook, rows, format):
    study = new_study(0, codebook=codebook)
    content = "id,text,who,label,reason\n1,Go home,ann,1,zqsecret;threat\n"
    options = {"label_column": "label", "annotator_column": "who", "subcategory_column": "reason"}
    import_file(study, content, **options)

    private, public = (
        every_byte(export_file(study, format, rows=rows, public=is_public), format)
        for is_public in (False, True)
    )

    assert b"zqsecret" in private
    assert b"zqsecret" not in public


def test_imported_subcategory_in_the_codebook_is_public():
    study = new_study(0, codebook="toxicity")
    content = "id,text,label,reason\n1,Go home,1,zqsecret;threat\n"
    import_file(study, content, label_column="label", subcategory_column="reason")

    (row,) = exported(study, public=True)

    assert row["subcategories"]["threat"] == 1
