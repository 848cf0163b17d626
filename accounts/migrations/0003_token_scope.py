from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_family"),
    ]

    operations = [
        migrations.AddField(
            model_name="token",
            name="scope",
            field=models.CharField(
                choices=[
                    ("full", "Full access"),
                    ("read", "Read only"),
                    ("readings", "Readings only"),
                    ("chat", "Chat only"),
                ],
                default="full",
                max_length=10,
            ),
        ),
    ]
