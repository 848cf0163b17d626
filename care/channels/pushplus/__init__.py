"""Personal WeChat, through PushPlus."""
