import io
import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import f1_score, precision_score, recall_score
from statsmodels.stats.proportion import proportion_confint

from modeling import detection
from modeling.detection.assessing import NO_LABEL, HeldOut, OutOfReach
from modeling.detection.training import Example, Setting, train
from modeling.features.encoders import EncoderUnavailable
from modeling.features.lexicons import Lexicons
from tests.support.needs import embedder
from tests.support.samples import kinded, tweets

NEW = ["blame them, it is a threat", "help is near", "", "😀 \x00 KILL http://t.co/x", "a " * 5000]


def examples(count=200):
    texts, labels, kinds = kinded(count)
    return [
        Example(text, label, subcategories={name: its[at] for name, its in kinds.items() if label})
        for at, (text, label) in enumerate(zip(texts, labels, strict=True))
    ]


def reloaded(detector):
    detection.save(detector, file := io.BytesIO())
    return detection.load(io.BytesIO(file.getvalue()))


@pytest.fixture(scope="module")
def detector():
    return train(examples(), Setting(subcategories=["threat", "insult", "other"]))


def test_it_flags_and_explains_texts_that_it_has_not_seen(detector):
    texts = [text for _, text in tweets(20, seed=1)]

    found = detector.score([f"{texts[0]} threat", *texts[1:]])

    assert [it["label"] for it in found] == [1, 0, 0, 0, 0] * 4
    assert found[0]["reasons"][0]["text"] == "blame"
    assert found[0]["subcategories"]["threat"] > 0.5 > found[5]["subcategories"]["threat"]
    assert found[1]["subcategories"] == {}
    assert list(detector.card["skipped_subcategories"]) == ["other"]


def test_a_saved_one_gives_the_same_results_alone_or_together(detector):
    loaded = reloaded(detector)

    assert [loaded.score([text])[0] for text in NEW] == detector.score(NEW)
    assert loaded.card == detector.card
    assert loaded.threshold_for(recall=0.9) == detector.threshold_for(recall=0.9)
    assert loaded.score([]) == []


def test_so_does_one_with_embeddings_and_it_knows_another_encoder():
    few = examples(40)
    vectors = embedder().embed([it.text for it in few])
    few = [it._replace(vector=vector) for it, vector in zip(few, vectors, strict=True)]
    made = train(few, Setting(embedder=embedder()))

    loaded, other = reloaded(made), reloaded(made)
    other.probe = other.probe[::-1]

    assert [loaded.score([text])[0] for text in NEW] == made.score(NEW)
    with pytest.raises(EncoderUnavailable, match="another encoder"):
        other.score(NEW)


def test_another_file_is_refused():
    np.savez(file := io.BytesIO(), weights=np.ones(3))

    with pytest.raises(ValueError, match="not a detector"):
        detection.load(io.BytesIO(file.getvalue()))


def test_with_shuffled_labels_the_card_shows_no_skill_even_if_every_text_has_copies():
    labels = np.random.default_rng(0).integers(2, size=300).tolist()
    once = [Example(text, y) for (_, text), y in zip(tweets(300), labels, strict=True)]

    card = train([it for it in once for _ in range(3)], Setting()).card

    assert card["positives"] + card["negatives"] == 300
    shares = [row["precision"] for row in card["random_sample"]["rows"] if row["precision"]]
    assert shares
    assert all(share["low"] < 0.55 for share in shares)


def test_the_card_shows_a_group_that_is_flagged_for_being_named():
    biased = [
        it._replace(text=it.text.replace("blame", "Veshti").replace("help", ""))
        for it in examples()
    ]
    biased += [Example("the hill folk help us all", 0), Example("the Veshti help us all", 0)]
    lexicons = Lexicons(group=["hill folk", "veshti", "veshlings"])

    worst, best = train(biased, Setting(lexicons, slurs=["veshl*"])).card["false_alarms"]

    assert (worst["group"], best["group"]) == ("veshti", "hill folk")
    assert worst["in_sentences"]["value"] > 0.5 > best["in_sentences"]["value"]
    assert (best["in_tweets"]["value"], best["in_tweets"]["of"]) == (0, 1)


def test_by_default_it_flags_most_yeses_even_if_none_reaches_even_odds():
    """One in four of the tweets that name the group is a yes."""
    texts = [text.replace("blame", "").replace("help", "") for _, text in tweets(400)]
    rare = [Example(f"Veshti {it}", int(at % 4 == 0)) for at, it in enumerate(texts[:80])]
    rare += [Example(text, 0) for text in texts[80:]]

    made = reloaded(train(rare, Setting(Lexicons(group=["veshti"]))))

    found = made.score(it.text for it in rare)
    assert np.mean([it["label"] for it in found[:80:4]]) >= 0.5
    assert np.mean([it["label"] for it in found[80:]]) < 0.05
    assert made.card["default"]["threshold"] == made.threshold < 0.3
    assert made.card["default"]["recall"]["value"] >= 0.5
    assert made.card["false_alarms"][0]["in_tweets"]["value"] > 0.3


def test_one_that_tells_the_labels_apart_flags_from_even_odds(detector):
    assert detector.threshold == pytest.approx(0.5, abs=0.01)


@pytest.mark.parametrize("yeses", [4, 16])
def test_one_that_guesses_says_so_and_does_not_flag_most_texts(yeses):
    texts = [text for _, text in tweets(400)]
    chosen = np.random.default_rng(1).permutation(400)[:yeses]

    made = train([Example(text, int(at in chosen)) for at, text in enumerate(texts)], Setting())

    assert ("fewer than 10" if yeses < 10 else "no pattern") in made.card["trouble"]
    assert made.threshold == 0.5


def held_out(rows):
    chances, labels, is_settled = map(np.array, zip(*rows, strict=True))
    return HeldOut(chances / 10, labels, is_settled)


ROWS = st.lists(st.tuples(st.integers(1, 10), st.integers(0, 1), st.just(True)), max_size=30)
SAMPLES = ROWS.map(lambda rows: held_out([*rows, (5, 1, True)]))


@given(SAMPLES)
def test_the_figures_are_scikit_learns_and_the_bounds_wilsons(sample):
    figures, said = sample.at(0.5), sample.probabilities >= 0.5

    assert figures["precision"]["value"] == precision_score(sample.labels, said)
    assert figures["recall"]["value"] == recall_score(sample.labels, said)
    bounds = proportion_confint(sample.labels[said].sum(), said.sum(), method="wilson")
    assert (figures["precision"]["low"], figures["precision"]["high"]) == pytest.approx(
        bounds, abs=1e-4
    )


@given(SAMPLES, st.floats(0.01, 1), st.sampled_from(["precision", "recall"]))
def test_a_threshold_gives_what_was_wanted_and_no_other_does_better(sample, wanted, measure):
    every = [sample.at(threshold) for threshold in set(sample.probabilities)]
    enough = [it for it in every if it[measure]["value"] >= wanted]
    if not enough:
        with pytest.raises(OutOfReach, match="The best is"):
            sample.threshold_for(**{measure: wanted})
        return

    chosen = sample.at(sample.threshold_for(**{measure: wanted}))

    assert chosen in enough
    if measure == "precision":
        assert chosen["recall"]["value"] == max(it["recall"]["value"] for it in enough)
    else:
        assert chosen["flagged"] == min(it["flagged"] for it in enough)


@given(SAMPLES)
def test_the_best_f_is_that_of_the_best_threshold(sample):
    every = [f1_score(sample.labels, sample.probabilities >= it) for it in sample.probabilities]

    assert sample.best_f() == pytest.approx(max(every))


@given(ROWS, st.lists(st.tuples(st.integers(1, 10), st.integers(0, 1)), min_size=1, max_size=6))
def test_the_bounds_hold_however_unsettled_tweets_come_out(rows, outcomes):
    rows = [*rows, (5, 1, True)]
    before = held_out(rows + [(chance, NO_LABEL, False) for chance, _ in outcomes]).at(0.5)
    after = held_out(rows + [(*outcome, True) for outcome in outcomes]).at(0.5)

    for measure in ("precision", "recall"):
        assert before[measure]["low"] <= after[measure]["low"] + 1e-12
        assert before[measure]["high"] >= after[measure]["high"] - 1e-12


def test_format_1_detector_matches_entries_by_their_words(detector):
    detection.save(detector, saved := io.BytesIO())
    saved.seek(0)
    arrays = dict(np.load(saved))
    about = json.loads(arrays["about"].tobytes()) | {"format": 1}
    about["lexicons"]["profane"] = ["f*** face"]
    arrays["about"] = np.frombuffer(json.dumps(about).encode(), np.uint8)
    np.savez(format_1 := io.BytesIO(), **arrays)
    format_1.seek(0)

    reader = detection.load(format_1).scales.cues.reader

    assert "profane" in reader.read("f face").cues
