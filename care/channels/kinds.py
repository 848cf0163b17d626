from care.channels.base import Sender
from care.channels.dingtalk.sender import DingTalk
from care.channels.email.sender import Email
from care.channels.feishu.sender import Feishu
from care.channels.ntfy.sender import Ntfy
from care.channels.push.sender import Push
from care.channels.pushplus.sender import PushPlus
from care.channels.serverchan.sender import ServerChan
from care.channels.telegram.sender import Telegram
from care.channels.wecom.sender import WeCom
from care.channels.wxpusher.sender import WxPusher

PUSH = "push"

# In the order in which Settings offers them.
SENDERS: dict[str, Sender] = {
    PUSH: Push(),
    "email": Email(),
    "pushplus": PushPlus(),
    "serverchan": ServerChan(),
    "wxpusher": WxPusher(),
    "wecom": WeCom(),
    "dingtalk": DingTalk(),
    "feishu": Feishu(),
    "telegram": Telegram(),
    "ntfy": Ntfy(),
}
