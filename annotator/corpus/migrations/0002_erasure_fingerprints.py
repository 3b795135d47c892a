import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("corpus", "0001_initial"),
        ("studies", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="erasedid",
            name="keeps_copies",
            field=models.BooleanField(default=False),
        ),
        migrations.CreateModel(
            name="ErasedFingerprints",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("keeps_copies", models.BooleanField()),
                ("key", models.CharField(max_length=64)),
                ("digests", models.BinaryField(default=b"")),
                (
                    "study",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="erased_fingerprints",
                        to="studies.study",
                    ),
                ),
            ],
        ),
    ]
