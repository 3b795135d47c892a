import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("corpus", "0001_initial"),
        ("screening", "0001_initial"),
        ("studies", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="UnverifiedTranslation",
            fields=[
                (
                    "tweet",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="unverified_translation",
                        serialize=False,
                        to="corpus.tweet",
                    ),
                ),
                ("target", models.CharField(max_length=10)),
            ],
        ),
        migrations.CreateModel(
            name="TranslationRun",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("verifies_translations", models.BooleanField(default=False)),
                ("cursors", models.JSONField(default=dict)),
                ("unsupported_counts", models.JSONField(default=dict)),
                ("rejected_count", models.PositiveIntegerField(default=0)),
                ("kept_count", models.PositiveIntegerField(default=0)),
                (
                    "study",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="studies.study",
                    ),
                ),
            ],
        ),
    ]
