from importlib import import_module

from django.apps import AppConfig


class AgentConfig(AppConfig):
    name = "agent"

    def ready(self) -> None:
        from agent.tasks import warm_local_model
        from agent.tools import RECEIPT_KINDS
        from chat.services.receipts import register_kind
        from inference.local import starting_to_serve

        import_module("agent.checkins.receivers")
        import_module("agent.family.receivers")
        for kind in RECEIPT_KINDS:
            register_kind(kind)
        starting_to_serve.connect(warm_local_model)
