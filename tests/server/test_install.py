import re
import subprocess
import sys

import httpx
import pytest

from tests.support.needs import ROOT
from tests.support.site import SCRIPTS, Site

pytestmark = pytest.mark.install

EMBED = """
from modeling.active import DEFAULT_ENCODER
from modeling.active.embedding import Embedder

assert Embedder([DEFAULT_ENCODER]).embed(["Some words"]).any()
"""


def wheel(folder):
    subprocess.run([SCRIPTS / "uv", "build", "--out-dir", folder, ROOT], check=True)
    return next(folder.glob("*.whl"))


def git_url(folder):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_copy_serves_the_demo_with_its_styles(source, tmp_path):
    uv, venv = SCRIPTS / "uv", tmp_path / "venv"
    subprocess.run([uv, "venv", "--python", sys.executable, venv], check=True)
    subprocess.run([uv, "pip", "install", "--python", venv, source(tmp_path)], check=True)

    # These are the latest libraries, where the other tests have the locked ones.
    subprocess.run([venv / SCRIPTS.name / "python", "-c", EMBED], check=True, cwd=tmp_path)

    site = Site(tmp_path, scripts=venv / SCRIPTS.name)
    with site.serving("--demo"), httpx.Client(base_url=site.url, trust_env=False) as http:
        notice = http.get(site.printed_link("annotator"), follow_redirects=True)
        csrf_data = {"csrfmiddlewaretoken": http.cookies["csrftoken"]}
        http.post("/account/well-being/?accept_notice", data=csrf_data)
        desk = http.get(notice.url)
        assets = {path: http.get(path) for path in re.findall(r'"(/static/[^"]+)"', desk.text)}

    assert "intergroup prejudice" in desk.text
    assert assets["/static/css/desk.css"].headers["Content-Type"].startswith("text/css")
    assert all(asset.status_code == 200 for asset in assets.values())
