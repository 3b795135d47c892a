import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("corpus", "0001_initial"),
        ("detection", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="QueueResult",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("queued", models.PositiveIntegerField()),
                ("started", models.PositiveIntegerField()),
                ("filtered", models.PositiveIntegerField()),
                ("duplicates", models.PositiveIntegerField()),
                (
                    "origin",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="queue_result",
                        to="corpus.import",
                    ),
                ),
            ],
        ),
    ]
