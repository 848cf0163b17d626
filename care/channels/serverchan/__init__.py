"""Personal WeChat, through ServerChan Turbo (Server酱)."""
