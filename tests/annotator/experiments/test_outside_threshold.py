import pytest
from django.core.files.base import ContentFile

from annotator.core.errors import Refused
from annotator.experiments.outside_scores import read_flags


def test_percentage_threshold_for_probabilities_is_refused():
    file = ContentFile(b"id,score\n1,0.9\n2,0.1\n", "scores.csv")

    with pytest.raises(Refused, match="No score reaches the threshold 50"):
        read_flags(file, ids=["1", "2"], texts=["a", "b"], threshold=50)
