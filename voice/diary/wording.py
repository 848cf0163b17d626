"""The diary in plain words, for its page and for the chat. Nothing here may name a cause or an illness."""

from dataclasses import dataclass

from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from records.display import joined
from voice.diary.baseline import TIMBRE, WELL_DAYS_NEEDED, Assessment, Comparison, Status
from voice.diary.models import Recording

UNAVAILABLE = _("The voice diary is not available on this site. Its administrator can install it.")
ADVICE: dict[str, StrOrPromise] = {
    Recording.LeftOut.SHORT: _("It takes a whole sentence, of two seconds or more."),
    Recording.LeftOut.NOISY: _("A quieter room helps, with the television off."),
    Recording.LeftOut.CLIPPED: _("Try holding the microphone a little further away."),
}
_LOWER, _HIGHER = _("Lower than usual"), _("Higher than usual")


@dataclass(frozen=True)
class Words:
    label: StrOrPromise
    meaning: StrOrPromise
    unit: StrOrPromise
    places: int
    lower: StrOrPromise = _LOWER
    higher: StrOrPromise = _HIGHER

    def amount(self, value: float) -> str:
        return f"{value:.{self.places}f}{'' if self.unit == '%' else ' '}{self.unit}".strip()


_FORMANT = _("How the mouth and throat shape your vowels (a formant).")
WORDS = {
    "pitch_hz": Words(
        _("Pitch"),
        _("How high or deep your voice is."),
        "Hz",
        0,
        _("Deeper than usual"),
        _("Higher-pitched than usual"),
    ),
    "pitch_range_semitones": Words(
        _("Rise and fall"),
        _("How much your voice goes up and down as you talk."),
        _("semitones"),
        1,
        _("Flatter than usual"),
        _("Livelier than usual"),
    ),
    "syllables_per_second": Words(
        _("Pace"), _("How fast you talk."), _("syllables a second"), 1, _("Slower than usual"), _("Faster than usual")
    ),
    "pause_percent": Words(
        _("Pauses"),
        _("How much of the time you pause between words."),
        "%",
        0,
        _("Fewer pauses than usual"),
        _("More pauses than usual"),
    ),
    "energy_db": Words(
        _("Loudness"),
        _("Nearer to 0 is louder. It also depends on how far away the microphone is."),
        "dB",
        0,
        _("Softer than usual"),
        _("Louder than usual"),
    ),
    "hnr_db": Words(
        _("Clearness"),
        _("How clear rather than breathy your voice is (harmonics-to-noise ratio)."),
        "dB",
        1,
        _("Huskier than usual"),
        _("Clearer than usual"),
    ),
    "jitter_percent": Words(
        _("Wobble in pitch"),
        _("Tiny, quick changes in pitch, which every voice has (jitter)."),
        "%",
        1,
        _("Steadier in pitch than usual"),
        _("Less steady in pitch than usual"),
    ),
    "shimmer_percent": Words(
        _("Wobble in loudness"),
        _("Tiny, quick changes in loudness, which every voice has (shimmer)."),
        "%",
        1,
        _("Steadier in loudness than usual"),
        _("Less steady in loudness than usual"),
    ),
    "f1_hz": Words(_("Low resonance"), _FORMANT, "Hz", 0),
    "f2_hz": Words(_("Middle resonance"), _FORMANT, "Hz", 0),
    "f3_hz": Words(_("High resonance"), _FORMANT, "Hz", 0),
    TIMBRE: Words(
        pgettext_lazy("of a voice", "Change in tone"),
        _("How far the overall sound is from your usual (by MFCCs). Another microphone changes it too."),
        "",
        0,
    ),
}


def verdict_of(comparison: Comparison) -> str:
    if comparison.lately is None:
        return ""
    words = WORDS[comparison.measure.name]
    return str(words.higher if comparison.shift > 0 else words.lower if comparison.shift else gettext("About as usual"))


def summary_of(assessment: Assessment | None) -> str:
    if assessment is None:
        return gettext("No recording has been measured yet. Tap the microphone in the chat and say a sentence or two.")
    if assessment.status is Status.LEARNING:
        return gettext(
            "I am still learning your usual voice. That takes %(needed)d days on which you talk to me and say that "
            "you feel well, and I have %(days)d so far."
        ) % {"needed": WELL_DAYS_NEEDED, "days": assessment.well_days}
    if assessment.status is Status.TOO_FEW_LATELY:
        return gettext("I know your usual voice. To compare with it, I need to hear you on a few more days.")
    if assessment.status is Status.USUAL:
        return gettext("On the whole, your voice has lately been much as it is on days when you feel well.")
    return joined(
        [
            gettext("Lately your voice has been a little different from days when you feel well."),
            gettext("Many everyday things can do that, and I cannot tell why."),
            gettext("If it carries on, or you feel unwell, it is worth telling your doctor."),
        ]
    )


def change_text(comparison: Comparison) -> str:
    assert comparison.lately is not None
    assert comparison.usual is not None
    words = WORDS[comparison.measure.name]
    return gettext("%(verdict)s: %(lately)s, where your usual is %(usual)s") % {
        "verdict": verdict_of(comparison),
        "lately": words.amount(comparison.lately),
        "usual": words.amount(comparison.usual),
    }
