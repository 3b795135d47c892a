from typing import Any

from django.apps import AppConfig

from annotator.corpus.signals import corpus_changed, tweets_imported


class DetectionConfig(AppConfig):
    name = "annotator.detection"

    def ready(self) -> None:
        def on_change(study_id: int, **_: Any) -> None:
            from annotator.detection.services import drop_withdrawn_flags

            drop_withdrawn_flags(study_id)

        def on_import(origin: Any, **_: Any) -> None:
            if origin.is_flagged and origin.is_ready:
                from annotator.detection.queueing import record_queue_result

                record_queue_result(origin)

        corpus_changed.connect(on_change, weak=False)
        tweets_imported.connect(on_import, weak=False)
