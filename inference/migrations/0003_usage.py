import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("inference", "0002_vector_extension"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Usage",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("day", models.DateField(verbose_name="day (UTC)")),
                ("calls", models.PositiveIntegerField(verbose_name="calls")),
                ("prompt_tokens", models.PositiveBigIntegerField(verbose_name="tokens read")),
                ("completion_tokens", models.PositiveBigIntegerField(verbose_name="tokens written")),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="usage",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="account",
                    ),
                ),
            ],
            options={
                "verbose_name": "daily usage",
                "verbose_name_plural": "daily usage",
                "constraints": [models.UniqueConstraint(fields=("day", "user"), name="one_usage_per_day_and_user")],
            },
        ),
    ]
