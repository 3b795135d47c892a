from annotator.corpus.models import Tweet
from annotator.corpus.selectors import screening_of
from annotator.screening.funnel import change_funnel
from tests.support.team import exported, import_file, import_rows, run_jobs


def withdraw(researcher, origin):
    page = researcher.submit(f"imports/{origin.pk}/withdraw/")
    run_jobs()
    return page.text


def test_a_withdrawn_import_leaves_nothing_and_can_come_again(study, researcher, annotator):
    origin = import_rows(study, [("1", "wrong file")])
    run_jobs()
    on_the_desk = annotator.next()

    withdraw(researcher, origin)

    assert annotator.send("vote", on_the_desk, "positive").status_code == 404
    assert annotator.next() is None
    assert not Tweet.objects.exists()
    assert import_rows(study, [("1", "right file")]).imported == 1


def test_an_import_with_a_vote_stays(study, researcher, annotator):
    origin = import_rows(study, [("1", "a"), ("2", "b")])
    annotator.vote("negative")

    assert "cannot be withdrawn" in withdraw(researcher, origin)
    assert len(exported(study)) == 2


def test_what_a_later_import_holds_stays(study, researcher):
    options = {"label_column": "label"}
    first = import_file(study, "id,text,label\n1,a,1\n2,b,\n3,c,0\n", **options)
    import_file(study, "id,text,label\n1,a,1\n4,b,\n5,b,\n", **options)

    withdraw(researcher, first)

    assert [(row["id"], row["label"], row["duplicate_of"]) for row in exported(study)] == [
        ("1", 1, None),
        ("4", None, None),
        ("5", None, "4"),
    ]


def test_withdrawing_labels_leaves_their_tweets_to_be_labelled(study, researcher, annotator):
    import_rows(study, [("1", "a")])
    labels = import_file(study, "id,label\n1,1\n", label_column="label")
    assert annotator.next() is None

    withdraw(researcher, labels)

    assert annotator.next()["tweet"]["id"] == "1"


def import_spanish_with_filter(study):
    origin = import_file(study, "id,text,lang\n1,hola,es\n")
    run_jobs()
    change_funnel(study=study, languages=["es"])
    run_jobs()
    return origin


def test_withdrawing_the_only_import_clears_the_language_filter(study, researcher, annotator):
    withdraw(researcher, import_spanish_with_filter(study))

    import_file(study, "id,text,lang\n2,hello,en\n")
    run_jobs()

    assert annotator.next()["tweet"]["id"] == "2"


def test_filter_language_with_no_tweets_stays_on_the_page(study, researcher):
    import_file(study, "id,text,lang\n2,hello,en\n")

    withdraw(researcher, import_spanish_with_filter(study))

    assert 'name="keep" value="es" checked' in researcher.page("funnel/").text
    change_funnel(study=study, languages=["es", "en"])
    assert screening_of(study).languages == ["es", "en"]
