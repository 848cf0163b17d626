from typing import Any

from archives.export.deletion import kept_only_by
from frontend.views.page import Page


class YourDataPage(Page):
    template_name = "frontend/settings/data.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(kept_only=kept_only_by(self.actor), **kwargs)
