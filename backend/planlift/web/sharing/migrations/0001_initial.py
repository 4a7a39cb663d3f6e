import uuid

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import planlift.web.sharing.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("projects", "0002_editing"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Link",
            fields=[
                (
                    "id",
                    models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False),
                ),
                ("name", models.CharField(help_text="Whom it is for. Only owners see it.", max_length=255)),
                ("token", models.CharField(default=planlift.web.sharing.models.new_token, unique=True)),
                ("expires", models.DateTimeField()),
                ("password_hash", models.CharField(blank=True)),
                (
                    "downloads",
                    models.BooleanField(default=False, help_text="Whether it offers the model as files."),
                ),
                ("revoked", models.DateTimeField(null=True)),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "building",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="share_links",
                        to="projects.building",
                    ),
                ),
            ],
            options={
                "ordering": ("-created",),
            },
        ),
        migrations.CreateModel(
            name="Publication",
            fields=[
                (
                    "id",
                    models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False),
                ),
                (
                    "number",
                    models.PositiveIntegerField(
                        help_text="Counts the times that the building was published."
                    ),
                ),
                (
                    "draft_version",
                    models.UUIDField(help_text="The version of the building that it was made from."),
                ),
                ("disclosure", models.JSONField()),
                ("document", models.TextField()),
                ("venue", models.JSONField()),
                (
                    "cut_off",
                    models.PositiveIntegerField(
                        help_text="How many rooms are reached only through hidden ones."
                    ),
                ),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "building",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="publication",
                        to="projects.building",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Part",
            fields=[
                (
                    "id",
                    models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False),
                ),
                ("name", models.CharField()),
                (
                    "source",
                    models.CharField(
                        blank=True, help_text="A digest of all that a floor's part was made from."
                    ),
                ),
                ("gzipped", models.BinaryField()),
                (
                    "publication",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="parts",
                        to="sharing.publication",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("publication", "name"), name="one_part_a_name")
                ],
            },
        ),
    ]
