"""Personal WeChat, through WxPusher."""
