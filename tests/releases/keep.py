"""`python -m tests.releases.keep` stores an installation made by this version, for later ones."""

import json
import os
import shutil
import tempfile
from importlib.metadata import version
from pathlib import Path

import django

from tests.releases.contract import describe_api, describe_commands, describe_outputs
from tests.releases.detectors import save_detector
from tests.support.needs import ROOT
from tests.support.site import Member, Site

FILL = """
from annotator.demo import open_demo
from tests.support.busy import busy_study
from tests.support.team import run_jobs

open_demo()
busy_study("annotator")
run_jobs()
"""
READINGS = [
    "settings/",
    "codebook/",
    "members/",
    "items/",
    "imports/",
    "terms/",
    "lists/profane/",
    "agreement/",
    "experiments/",
    "activity/",
]


def contents(site, token):
    """What a researcher sees of a running installation."""
    api = Member(site.url, "flood", token).http
    seen = {path: api.get(f"studies/flood/{path}").raise_for_status().json() for path in READINGS}
    seen = {path: it.get("results", it) for path, it in seen.items()}  # Links name the port.
    scored = api.post("studies/flood/score/", json={"texts": ["blame them"]})
    seen["score"] = round(scored.raise_for_status().json()["results"][0]["probability"], 3)
    return seen | {slug: site.export(slug, "--all") for slug in ("flood", "demo-flood")}


def keep(site, folder):
    folder.mkdir()
    site.run("migrate")
    site.run("shell", "--command", FILL)
    token = site.run("add_member", "flood", "judge", "--role", "researcher", "--token")
    shutil.make_archive(folder / "home", "xztar", site.folder / "home")
    site.run("backup", folder / "backup.zip")
    with site.serving():
        expected = {"token": token, "contents": contents(site, token)}
    (folder / "expected.json").write_text(json.dumps(expected, ensure_ascii=False), "utf-8")


def save_contract(scratch_directory, release_directory):
    """Write the description of this version's interfaces to `release_directory`."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    site = Site(scratch_directory, PYTHONPATH=str(ROOT), SECONDROUND_ENCODER="none")
    shutil.unpack_archive(release_directory / "home.tar.xz", site.folder / "home")
    schema = json.loads(site.run("spectacular", "--format", "openapi-json"))
    lines = {*describe_commands(), *describe_api(schema), *describe_outputs(site)}
    (release_directory / "contract.txt").write_text("\n".join(sorted(lines)) + "\n", "utf-8")


if __name__ == "__main__":
    release_directory = Path(__file__).with_name(version("second-round"))
    with tempfile.TemporaryDirectory() as scratch:
        keep(Site(scratch, PYTHONPATH=str(ROOT), SECONDROUND_ENCODER="none"), release_directory)
    for save in (save_contract, save_detector):
        with tempfile.TemporaryDirectory() as scratch:
            save(scratch, release_directory)
