"""What each release stored still opens, whole, and work on it goes on."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.benchmarks.stage import signed_in
from tests.releases.detectors import score_texts
from tests.releases.keep import contents
from tests.support.needs import embedder

pytestmark = pytest.mark.tools

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/expected.json"))
STORED_RESULTS = ["detect/versions/1/", "detect/1/", "experiments/1/", "progress/"]


def as_far_as(old, new):
    """Without the fields that later versions have added."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: as_far_as(old[key], value) for key, value in new.items() if key in old}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(as_far_as, old, new, strict=True))
    return new


def test_the_first_release_is_kept():
    assert RELEASES[0].name == "0.1.0"


@pytest.mark.parametrize("release", RELEASES, ids=lambda it: it.name)
@pytest.mark.parametrize("stored", ["home", "backup", "backup on a team server"])
def test_a_release_opens(new_site, release, stored):
    site = new_site(on_team_server="team" in stored, is_blank=True, SECONDROUND_ENCODER="none")
    expected = json.loads((release / "expected.json").read_text("utf-8"))
    if stored == "home":
        shutil.unpack_archive(release / "home.tar.xz", site.folder / "home")
    else:
        site.run("restore", release / "backup.zip")

    with site.serving():
        found = contents(site, expected["token"])
        browser = signed_in(site, "flood")
        assert {browser.get(page).status_code for page in STORED_RESULTS} == {200}
        newcomer = site.member("demo-flood", "newcomer", "annotator")
        assert newcomer.vote(newcomer.next(), "negative")

    assert as_far_as(expected["contents"], found) == expected["contents"]
    assert "Traceback" not in site.log.read_text()


def approximate_floats(value):
    """Return `value` with a tolerance on each float: int8 inference differs between processors."""
    if isinstance(value, dict):
        return {key: approximate_floats(child) for key, child in value.items()}
    if isinstance(value, list):
        return list(map(approximate_floats, value))
    return pytest.approx(value, abs=0.01) if isinstance(value, float) else value


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_a_downloaded_detector_gives_the_same_scores(release):
    embedder()
    expected = json.loads((release / "detector.json").read_text("utf-8"))

    results = score_texts(release / "detector.npz")

    assert as_far_as(expected, results) == approximate_floats(expected)


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_an_upgrade_reuses_no_assignment_key(new_site, release):
    site = new_site(on_team_server=False, is_blank=True, SECONDROUND_ENCODER="none")
    shutil.unpack_archive(release / "home.tar.xz", site.folder / "home")
    database_path = site.folder / "home" / "db.sqlite3"
    condition = "WHERE name = 'labeling_assignment'"
    with closing(sqlite3.connect(database_path, autocommit=True)) as database:
        database.execute(f"UPDATE sqlite_sequence SET seq = 1000000 {condition}")

    site.run("migrate")

    with closing(sqlite3.connect(database_path)) as database:
        rows = database.execute(f"SELECT seq FROM sqlite_sequence {condition}").fetchall()
    assert rows == [(1000000,)]


def test_an_upgrade_finishes_queued_erasures_before_a_command_reads_the_data(new_site):
    site = new_site(on_team_server=False, is_blank=True, SECONDROUND_ENCODER="none")
    shutil.unpack_archive(RELEASES[0] / "home.tar.xz", site.folder / "home")
    with closing(sqlite3.connect(site.folder / "home/db.sqlite3", autocommit=True)) as database:
        returned_retweet = json.dumps({"retweet_of": "none of ours"})  # An id that was erased.
        database.execute(
            "UPDATE corpus_tweet SET other_columns = ? WHERE source_id = '8'", [returned_retweet]
        )

    exported_ids = {row["id"] for row in site.export("flood", "--all")}

    assert ("1" in exported_ids, "8" in exported_ids) == (True, False)
