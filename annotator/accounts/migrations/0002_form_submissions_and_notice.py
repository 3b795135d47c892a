import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="FormSubmission",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("csrf_digest", models.CharField(max_length=64)),
                ("rotated_csrf_digest", models.CharField(blank=True, max_length=64)),
                ("encrypted_response", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        # False for existing rows too: 0.1.0 also created them for users who never saw the notice.
        migrations.AddField(
            model_name="comfort",
            name="has_accepted_notice",
            field=models.BooleanField(default=False),
        ),
    ]
