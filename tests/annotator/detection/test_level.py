import pytest

from tests.support.detecting import upload

ROWS = [("1", "blame them")]


@pytest.mark.parametrize("measure", ["threshold", "recall"])
@pytest.mark.parametrize(
    ("level", "expected"), [("0.5", 0.5), ("50", 0.5), ("50 %", 0.5), ("0,5", 0.5), ("0.5%", 0.005)]
)
def test_level_is_a_share_or_a_percentage(study, researcher, measure, level, expected):
    upload(researcher, ROWS, measure=measure, level=level)

    assert study.scorings.get().aim[measure] == expected


def test_level_of_one_is_refused_as_ambiguous(study, researcher):
    page = upload(researcher, ROWS, level="1")

    assert "1 is ambiguous. Type 100% or 1%" in page.text
    assert not study.scorings.exists()
