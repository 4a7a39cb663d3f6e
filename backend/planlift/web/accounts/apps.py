from importlib import import_module

from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "planlift.web.accounts"

    def ready(self) -> None:
        import_module("planlift.web.accounts.signals")
