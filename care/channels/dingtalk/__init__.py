"""A group robot in DingTalk (钉钉)."""
