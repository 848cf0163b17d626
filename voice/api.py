from typing import Any, cast

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.models import User
from language.script import Language
from language.spoken import spoken_form
from voice.listening import prepare_to_listen, transcribe
from voice.recordings import RecordingUploadHandler
from voice.selectors import voice_settings_of
from voice.serializers import (
    ListeningStatusSerializer,
    RecordingSerializer,
    SentenceSerializer,
    TranscriptSerializer,
    UtteranceSerializer,
    VoiceSettingsSerializer,
)
from voice.services import change_voice_settings
from voice.speaking import prepare_to_speak, synthesize
from voice.status import State, current_status


class TranscriptionApi(APIView):
    parser_classes = [MultiPartParser]
    throttle_scope = "transcriptions"

    def initialize_request(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Request:
        request.upload_handlers = [RecordingUploadHandler(request)]
        return super().initialize_request(request, *args, **kwargs)

    @extend_schema(request=RecordingSerializer, responses=TranscriptSerializer)
    def post(self, request: Request) -> Response:
        """What was said in a recording, which is not kept. The first call waits for the model to load."""
        submitted = RecordingSerializer(data=request.data)
        submitted.is_valid(raise_exception=True)
        transcript = transcribe(user=cast(User, request.user), recording=submitted.validated_data["audio"].file)
        return Response(TranscriptSerializer(transcript).data)


class ListeningStatusApi(APIView):
    @extend_schema(responses=ListeningStatusSerializer)
    def get(self, request: Request) -> Response:
        return Response(ListeningStatusSerializer(current_status()).data)

    @extend_schema(request=None, responses={202: ListeningStatusSerializer})
    def post(self, request: Request) -> Response:
        """Start loading the speech model and the user's voice, while they are still talking."""
        if current_status().state != State.OFF:
            prepare_to_listen()
        prepare_to_speak(chosen=voice_settings_of(user=cast(User, request.user)))
        return Response(ListeningStatusSerializer(current_status()).data, status=status.HTTP_202_ACCEPTED)


class VoiceSettingsApi(APIView):
    @extend_schema(responses=VoiceSettingsSerializer)
    def get(self, request: Request) -> Response:
        return Response(VoiceSettingsSerializer(voice_settings_of(user=cast(User, request.user))).data)

    @extend_schema(request=VoiceSettingsSerializer, responses=VoiceSettingsSerializer)
    def patch(self, request: Request) -> Response:
        user = cast(User, request.user)
        submitted = VoiceSettingsSerializer(voice_settings_of(user=user), data=request.data, partial=True)
        submitted.is_valid(raise_exception=True)
        return Response(VoiceSettingsSerializer(change_voice_settings(user=user, **submitted.validated_data)).data)


class SpeechApi(APIView):
    throttle_scope = "speech"

    @extend_schema(
        request=SentenceSerializer,
        responses={(200, "application/json"): UtteranceSerializer, (200, "audio/*"): OpenApiTypes.BINARY},
    )
    def post(self, request: Request) -> HttpResponseBase:
        """A sentence read aloud, as WAV or MP3. If the server has no voice for it, the words for the client to say."""
        submitted = SentenceSerializer(data=request.data)
        submitted.is_valid(raise_exception=True)
        user = cast(User, request.user)
        utterance = spoken_form(submitted.validated_data["text"], default=cast(Language, user.person.language))
        if audio := synthesize(utterance=utterance, chosen=voice_settings_of(user=user)):
            return HttpResponse(audio.content, content_type=audio.content_type, headers={"Cache-Control": "no-store"})
        return Response(UtteranceSerializer(utterance).data)
