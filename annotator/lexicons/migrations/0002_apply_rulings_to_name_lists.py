from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from modeling.text.spellings import get_word_key


def remove_overruled_names(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Add a list version that removes the names that contradict a current ruling."""
    ListVersion = apps.get_model("lexicons", "ListVersion")
    rulings = apps.get_model("lexicons", "TermRuling").objects.filter(is_superseded=False)
    for study_id in set(rulings.values_list("term__study", flat=True)):
        labels = dict(rulings.filter(term__study=study_id).values_list("term__key", "label"))
        for kind in ("group", "individual"):
            versions = list(
                ListVersion.objects.filter(study=study_id, kind=kind).order_by("number")
            )
            entries: set[str] = set()
            for version in versions:
                entries.difference_update(version.removed)
                entries.update(version.added)
            overruled = sorted(
                entry
                for entry in entries
                if not entry.endswith("*") and labels.get(get_word_key(entry), kind) != kind
            )
            if overruled:
                ListVersion.objects.create(
                    study_id=study_id,
                    kind=kind,
                    number=versions[-1].number + 1,
                    added=[],
                    removed=overruled,
                    reason="An expert has ruled otherwise",
                )


class Migration(migrations.Migration):
    dependencies = [("lexicons", "0001_initial")]

    operations = [migrations.RunPython(remove_overruled_names, migrations.RunPython.noop)]
