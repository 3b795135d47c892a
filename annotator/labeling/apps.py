from typing import Any

from django.apps import AppConfig

from annotator.corpus.signals import tweets_imported
from annotator.studies.signals import roles_changed, subcategories_changed


class LabelingConfig(AppConfig):
    name = "annotator.labeling"

    def ready(self) -> None:
        from annotator.labeling.flags import put_first
        from annotator.labeling.imported import apply_imported_labels
        from annotator.labeling.queue import release_lost_rounds
        from annotator.labeling.settling import settle_subcategories

        def on_roles_changed(member: Any, **_: Any) -> None:
            release_lost_rounds(member)

        def on_subcategories_changed(study: Any, names: set[str], **_: Any) -> None:
            settle_subcategories(study, names)

        def on_import(origin: Any, **_: Any) -> None:
            apply_imported_labels(origin)
            if origin.is_flagged:
                put_first(origin)

        tweets_imported.connect(on_import, weak=False)
        roles_changed.connect(on_roles_changed, weak=False)
        subcategories_changed.connect(on_subcategories_changed, weak=False)
