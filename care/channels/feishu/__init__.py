"""A group robot in Feishu (飞书)."""
