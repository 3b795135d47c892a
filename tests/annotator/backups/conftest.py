import pytest


@pytest.fixture(autouse=True)
def _own_home(settings, tmp_path):
    settings.HOME, settings.MEDIA_ROOT = tmp_path, tmp_path / "files"
