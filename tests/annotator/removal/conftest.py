import shutil

import pytest

from annotator.corpus.models import SearchEntry


@pytest.fixture(autouse=True)
def _own_storage(settings, tmp_path):
    """Give each test a storage directory that `find_traces` searches, and empty it afterwards."""
    settings.MEDIA_ROOT = settings.HOME / tmp_path.name
    yield
    shutil.rmtree(settings.MEDIA_ROOT, ignore_errors=True)


@pytest.fixture(autouse=True)
def _empty_search_index(db):
    """Delete earlier tests' entries, since Django does not flush an unmanaged table."""
    SearchEntry.objects.all().delete()
