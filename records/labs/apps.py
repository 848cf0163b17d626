from django.apps import AppConfig


class LabsConfig(AppConfig):
    name = "records.labs"
