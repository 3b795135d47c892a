import pytest
from django.core.exceptions import ValidationError

from annotator.pages.study_settings import SettingsForm

AUDIT_FIELD = SettingsForm.base_fields["audit"]


def test_bare_fraction_is_refused_as_ambiguous():
    with pytest.raises(ValidationError, match=r"0\.1 is ambiguous\. Type 10% or 0\.1%"):
        AUDIT_FIELD.clean("0.1")


@pytest.mark.parametrize("share", [0.0, 0.005, 0.01, 0.125, 1.0])
def test_stored_share_is_saved_again_unchanged(share):
    assert AUDIT_FIELD.clean(AUDIT_FIELD.prepare_value(share)) == share


@pytest.mark.parametrize("value", ["101%", "-1", "nan", "%", "half"])
def test_invalid_percentage_is_refused(value):
    with pytest.raises(ValidationError):
        AUDIT_FIELD.clean(value)
