from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("labeling", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="assignment",
            name="is_prefetched",
            field=models.BooleanField(db_default=False),
        ),
        migrations.AlterField(
            model_name="case",
            name="picked_by",
            field=models.CharField(
                choices=[("model", "Model"), ("random", "Random"), ("lighter_mix", "Lighter Mix")],
                max_length=20,
            ),
        ),
    ]
