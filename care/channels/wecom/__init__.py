"""A group robot in WeCom (企业微信)."""
