"""HealthMate's own settings."""

from healthmate_site.environment import cache_dir, data_dir, env, site_url

DATA_DIR = data_dir()
CACHE_DIR = cache_dir()
SITE_URL = site_url()

OUTBOUND = env.bool("HEALTHMATE_OUTBOUND", default=True)
RATE_LIMITS = env.bool("HEALTHMATE_RATE_LIMITS", default=True)

LLM_BASE_URL = env.str("HEALTHMATE_LLM_BASE_URL", default="")
LLM_API_KEY = env.str("HEALTHMATE_LLM_API_KEY", default="")
LLM_MODEL = env.str("HEALTHMATE_LLM_MODEL", default="")
LLM_PROVIDER = env.str("HEALTHMATE_LLM_PROVIDER", default="").strip().lower()
LLM_CONTEXT_TOKENS = env.int("HEALTHMATE_LLM_CONTEXT_TOKENS", default=0)
LLM_THINKING = env.bool("HEALTHMATE_LLM_THINKING", default=False)
LOCAL_MODEL = env.str("HEALTHMATE_LOCAL_MODEL", default="")
LOCAL_CONTEXT_TOKENS = env.int("HEALTHMATE_LOCAL_CONTEXT_TOKENS", default=8192)
EMBEDDING_MODEL = env.str("HEALTHMATE_EMBEDDING_MODEL", default="")
WHISPER_MODEL = env.str("HEALTHMATE_WHISPER_MODEL", default="").strip() or "openai/whisper-small"
ALLOWED_PRIVATE_HOSTS = env.list("HEALTHMATE_ALLOWED_PRIVATE_HOSTS", default=[])
HUB_URL = env.str("HF_ENDPOINT", default="").rstrip("/") or "https://huggingface.co"

SEARXNG_URL = env.str("HEALTHMATE_SEARXNG_URL", default="").strip().rstrip("/").removesuffix("/search")
MEDLINEPLUS_URL = env.str("HEALTHMATE_MEDLINEPLUS_URL", default="").rstrip("/") or "https://medlineplus.gov"

CHANNEL_URLS = {
    "dingtalk": "https://oapi.dingtalk.com",
    "feishu": "https://open.feishu.cn",
    "ntfy": "https://ntfy.sh",
    "pushplus": "https://www.pushplus.plus",
    "serverchan": "https://sctapi.ftqq.com",
    "telegram": "https://api.telegram.org",
    "wecom": "https://qyapi.weixin.qq.com",
    "wxpusher": "https://wxpusher.zjiecode.com",
} | {kind: url.rstrip("/") for kind, url in env.dict("HEALTHMATE_CHANNEL_URLS", default={}).items()}

DAILY_TOKENS = env.int("HEALTHMATE_DAILY_TOKENS", default=1_000_000)
TURNS_PER_MINUTE = env.int("HEALTHMATE_TURNS_PER_MINUTE", default=30)
TURN_LOST_AFTER_S = env.int("HEALTHMATE_TURN_LOST_AFTER_S", default=30)
REPLY_TIMEOUT_S = env.int("HEALTHMATE_REPLY_TIMEOUT_S", default=120)
TURN_CAPACITY = env.int("HEALTHMATE_TURN_CAPACITY", default=100)
