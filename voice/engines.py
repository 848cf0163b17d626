"""The engines that can speak, and their voices. The first voice of a language is its default."""

from dataclasses import dataclass
from importlib.util import find_spec

from django.conf import settings
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from language.script import Language


@dataclass(frozen=True)
class Voice:
    id: str
    label: StrOrPromise
    language: Language


@dataclass(frozen=True)
class Engine:
    id: str
    label: StrOrPromise
    notice: StrOrPromise
    voices: tuple[Voice, ...] = ()
    library: str = ""
    is_outbound: bool = False

    @property
    def available(self) -> bool:
        is_installed = not self.library or find_spec(self.library) is not None
        return is_installed and (settings.OUTBOUND or not self.is_outbound)

    def voice(self, language: Language, *, wanted: str) -> str:
        own = [voice.id for voice in self.voices if voice.language == language]
        return wanted if wanted in own else next(iter(own), "")


PIPER = Engine(
    "piper",
    _("HealthMate's own voice"),
    _("Made on this site's server, so the text goes nowhere else. Your device's voice stands in until it is ready."),
    (
        Voice("en_US-ljspeech-medium", _("Linda, an American woman"), "en"),
        Voice("en_US-john-medium", _("John, an American man"), "en"),
        Voice("en_GB-cori-high", _("Cori, a British woman"), "en"),
        Voice("zh_CN-huayan-medium", _("Huayan, a woman"), "zh"),
    ),
    library="piper",
)
EDGE = Engine(
    "edge",
    _("Microsoft's online voices"),
    _("The text of everything that is read aloud, health details included, is sent to Microsoft."),
    (
        Voice("en-US-JennyNeural", _("Jenny, an American woman"), "en"),
        Voice("en-US-GuyNeural", _("Guy, an American man"), "en"),
        Voice("en-GB-SoniaNeural", _("Sonia, a British woman"), "en"),
        Voice("zh-CN-XiaoxiaoNeural", _("Xiaoxiao, a woman"), "zh"),
        Voice("zh-CN-YunyangNeural", _("Yunyang, a man"), "zh"),
    ),
    library="edge_tts",
    is_outbound=True,
)
BROWSER = Engine(
    "browser",
    _("This device's voice"),
    _("Your browser reads the text. Some browsers send it to their maker to do so."),
)

ENGINES = {engine.id: engine for engine in (PIPER, EDGE, BROWSER)}
