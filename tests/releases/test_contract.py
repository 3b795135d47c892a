"""A program that follows a release's manual keeps working: later versions only add to it."""

import shutil
from pathlib import Path

import numpy as np
import pytest

from tests.releases.contract import (
    REQUIRED_INPUT,
    describe_api,
    describe_commands,
    describe_outputs,
)
from tests.support.samples import kinded
from tests.support.site import Site

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/contract.txt"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)


def read_contract(release, *kinds):
    lines = (release / "contract.txt").read_text("utf-8").splitlines()
    contract = {line for line in lines if line.split()[0] in kinds}
    assert contract
    return contract


def find_breaking_changes(released, current, get_owner):
    """Return the lines that are missing, and the inputs that a released owner newly requires."""
    missing = {line for line in released - current if not line.endswith(REQUIRED_INPUT)}
    owners = set(map(get_owner, released))
    required = {line for line in current - released if line.endswith(REQUIRED_INPUT)}
    return sorted(missing | {line for line in required if get_owner(line) in owners})


def get_command(line):
    return line.split()[1]


def get_operation_or_schema(line):
    kind, first, second = line.split()[:3]
    return (first, second) if kind == "api" else first.partition(".")[0]


def test_the_first_release_has_a_contract():
    assert RELEASES[0].name == "0.1.0"


@each_release
def test_commands_keep_their_arguments_options_and_choices(release):
    released, current = read_contract(release, "command"), set(describe_commands())

    assert find_breaking_changes(released, current, get_command) == []


@each_release
def test_the_api_keeps_its_operations_fields_and_enum_values(release, client, db):
    released = read_contract(release, "api", "schema")
    current = set(describe_api(client.get("/api/v1/schema/").json()))

    assert find_breaking_changes(released, current, get_operation_or_schema) == []


@pytest.mark.tools
@each_release
def test_exports_and_json_output_keep_their_fields(release, tmp_path):
    shutil.unpack_archive(release / "home.tar.xz", tmp_path / "home")

    current = set(describe_outputs(Site(tmp_path, SECONDROUND_ENCODER="none")))

    assert sorted(read_contract(release, "output", "file") - current) == []


def test_each_environment_variable_reaches_the_settings(tmp_path):
    variables = {
        "SECONDROUND_HOME": str(tmp_path / "other-home"),
        "SECONDROUND_STORAGE": str(tmp_path / "other-storage"),
        "SECONDROUND_URL": "https://labels.example.org",
        "SECONDROUND_SECRET_KEY": "0123456789abcdef" * 4,
        "SECONDROUND_SILENCE": "4321",
        "SECONDROUND_ENCODER": "publisher/encoder",
        "REDIS_URL": "redis://127.0.0.1:1/0",
    }
    site = Site(tmp_path, **variables, DATABASE_URL="postgresql://127.0.0.1:1/other_database")

    settings = site.run("diffsettings")

    assert [name for name, value in variables.items() if value not in settings] == []
    assert "other_database" in settings


def test_the_elastic_net_keeps_its_documented_names():
    from modeling.elastic_net import ElasticNetLogisticCV, fit_path

    X = np.random.default_rng(0).normal(size=(40, 3))
    y = (X[:, 0] > 0).astype(int)
    per_row = {"sample_weight": np.ones(40), "offset": np.zeros(40)}
    solver_options = {"penalty_factor": np.ones(3), "warm_start": (0, np.zeros(3))}

    path = fit_path(
        X, y, alpha=0.8, lambdas=None, tol=1e-7, max_iter=200, **per_row, **solver_options
    )
    model = ElasticNetLogisticCV(
        alphas=[0.5], lambdas=[0.1], cv=2, class_weight="balanced", n_jobs=2
    )
    model.fit(X, y, groups=None, **per_row)

    assert (len(path.lambdas), len(path.intercepts), path.coefs.shape) == (100, 100, (100, 3))
    assert (model.alpha_, model.lambda_, model.predict_proba(X).shape) == (0.5, 0.1, (40, 2))


def test_the_feature_transformers_keep_their_documented_names():
    from modeling.features.lexicons import Lexicons
    from modeling.features.transformers import Cues, Unigrams, paper_features

    texts = ["blame the tea party", "blame the mayor"]
    lexicons = Lexicons(group=["tea party"], individual=["mayor"])

    for transformer in (Cues(lexicons), Unigrams(), paper_features(lexicons)):
        matrix = transformer.fit_transform(texts)
        assert matrix.shape == (2, len(transformer.get_feature_names_out()))
        assert matrix.sum() > 0


@pytest.mark.long
@pytest.mark.parametrize("class_name", ["TwoLayer", "TwoLayerPaper"])
def test_the_two_layer_models_keep_their_documented_names(class_name):
    from modeling import two_layer

    texts, labels, subcategories = kinded(100)

    model = getattr(two_layer, class_name)().fit(texts, labels, subcategories=subcategories)

    assert len(model.predict(texts)) == len(model.predict_proba(texts)) == 100
    assert len(model.predict_subcategories(texts)["threat"]) == 100
    assert len(model.predict_subcategories_proba(texts)["threat"]) == 100
    assert "threat" not in model.skipped_
