from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("jobs", "0002_prepared_sheets"),
    ]

    operations = [
        migrations.AddField(
            model_name="job",
            name="hopeless",
            field=models.BooleanField(default=False, help_text="Whether the file itself is at fault."),
        ),
    ]
