from typing import Any
from uuid import UUID

import segno
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.mixins import PERSON_PARAMETER, ActorMixin, PersonMixin
from accounts.models import FamilyLink, Person, Role, Share, Visit
from accounts.selectors import access_link, access_person, access_share, cared_for_by, open_links_of, people_kept_by
from accounts.services.family import add_person, change_share, delete_person, end_share, rename_person
from accounts.services.links import Purpose, make_link


class CaredForSerializer(serializers.ModelSerializer[Share]):
    id = serializers.UUIDField(source="person_id", read_only=True, help_text="For `?person=`.")
    share = serializers.UUIDField(source="pk", read_only=True)
    has_account = serializers.SerializerMethodField()

    class Meta:
        model = Share
        read_only_fields = ["role", "alerts", "may_help_reset"]
        fields = ["id", "share", "name", "relation", "has_account", *read_only_fields]
        extra_kwargs = {"name": {"required": True, "allow_blank": False}}

    def get_has_account(self, share: Share) -> bool:
        return share.person.user_id is not None


class ShareSerializer(serializers.ModelSerializer[Share]):
    carer = serializers.CharField(source="carer.shown_name", read_only=True)

    class Meta:
        model = Share
        fields = ["id", "carer", "role", "alerts", "may_help_reset", "created_at"]


class FamilyLinkSerializer(serializers.ModelSerializer[FamilyLink]):
    person = serializers.UUIDField(
        source="person_id", required=False, allow_null=True, help_text="For an offer, by default yourself."
    )

    class Meta:
        model = FamilyLink
        fields = ["id", "purpose", "person", "name", "relation", "role", "alerts", "expires_at"]

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs["purpose"] == Purpose.ASK and not attrs.get("name"):
            raise serializers.ValidationError({"name": _("Say what you call them.")})
        return attrs


class NewFamilyLinkSerializer(FamilyLinkSerializer):
    url = serializers.URLField(read_only=True)
    qr_code = serializers.CharField(read_only=True, help_text="An SVG image, as a data URI.")

    class Meta(FamilyLinkSerializer.Meta):
        fields = [*FamilyLinkSerializer.Meta.fields, "url", "qr_code"]


class VisitSerializer(serializers.ModelSerializer[Visit]):
    visitor = serializers.CharField(
        source="visitor.shown_name", allow_null=True, help_text="Null if the account has been deleted."
    )

    class Meta:
        model = Visit
        fields = ["id", "visitor", "date", "first_at", "last_at"]


def _valid(serializer: type[serializers.ModelSerializer[Any]], request: Request) -> dict[str, Any]:
    submitted = serializer(data=request.data, partial=request.method == "PATCH")
    submitted.is_valid(raise_exception=True)
    return dict(submitted.validated_data)


class PeopleApi(ActorMixin, ListAPIView[Share]):
    """The people in your care."""

    serializer_class = CaredForSerializer

    def get_queryset(self) -> QuerySet[Share]:
        return cared_for_by(user=self.actor)

    def post(self, request: Request) -> Response:
        """Start a record for someone who has no account."""
        share = add_person(actor=self.actor, **_valid(CaredForSerializer, request))
        return Response(CaredForSerializer(share).data, status=status.HTTP_201_CREATED)


class PersonApi(ActorMixin):
    serializer_class = CaredForSerializer

    def patch(self, request: Request, person_id: UUID) -> Response:
        """Change what you call them, and what they are to you."""
        share = get_object_or_404(cared_for_by(user=self.actor), person=person_id)
        return Response(CaredForSerializer(rename_person(share=share, **_valid(CaredForSerializer, request))).data)

    def delete(self, request: Request, person_id: UUID) -> Response:
        """Delete, for good, a record that has no account and no other manager."""
        delete_person(actor=self.actor, share=get_object_or_404(cared_for_by(user=self.actor), person=person_id))
        return Response(status=status.HTTP_204_NO_CONTENT)


class _KeeperApi(PersonMixin):
    @property
    def kept(self) -> Person:
        return get_object_or_404(people_kept_by(user=self.actor), pk=self.person.pk)


@extend_schema(parameters=[PERSON_PARAMETER])
class ShareListApi(_KeeperApi, ListAPIView[Share]):
    """Who can use your record, or that of someone with no account whom you manage."""

    serializer_class = ShareSerializer

    def get_queryset(self) -> QuerySet[Share]:
        return self.kept.shares.select_related("carer__person")


class ShareApi(ActorMixin):
    serializer_class = ShareSerializer

    def patch(self, request: Request, share_id: UUID) -> Response:
        """Change what a carer may do and is told of."""
        share = access_share(self.actor, share_id)
        changed = change_share(actor=self.actor, share=share, **_valid(ShareSerializer, request))
        return Response(ShareSerializer(changed).data)

    def delete(self, request: Request, share_id: UUID) -> Response:
        """Revoke a share or, as its carer, leave it."""
        end_share(actor=self.actor, share=access_share(self.actor, share_id, or_as_carer=True))
        return Response(status=status.HTTP_204_NO_CONTENT)


@extend_schema(parameters=[PERSON_PARAMETER])
class VisitListApi(_KeeperApi, ListAPIView[Visit]):
    """Who else has used the record: a row for each carer and day, newest first."""

    serializer_class = VisitSerializer

    def get_queryset(self) -> QuerySet[Visit]:
        return self.kept.visits.exclude(visitor=self.actor).select_related("visitor__person")


class FamilyLinkListApi(ActorMixin, ListAPIView[FamilyLink]):
    """The links that you made and that are still open, without their addresses."""

    serializer_class = FamilyLinkSerializer
    throttle_scope = "family_links"

    def get_queryset(self) -> QuerySet[FamilyLink]:
        return open_links_of(user=self.actor)

    @extend_schema(responses={201: NewFamilyLinkSerializer})
    def post(self, request: Request) -> Response:
        """Make a link, to be opened in a browser. Its address is shown in this answer only.

        `ask` asks for the record of whoever opens it, and takes `name` and `relation`. `offer` makes them a carer of
        `person`, with `role` and `alerts`. `claim` lets `person` take their record over. `reset` lets them choose a
        new password.
        """
        terms = _valid(FamilyLinkSerializer, request)
        person = access_person(self.actor, terms.pop("person_id", None), role=Role.VIEW)
        link, url = make_link(actor=self.actor, person=None if terms["purpose"] == Purpose.ASK else person, **terms)
        secret = {"url": url, "qr_code": segno.make_qr(url).svg_data_uri(light="white", omitsize=True)}
        return Response({**FamilyLinkSerializer(link).data, **secret}, status=status.HTTP_201_CREATED)


class FamilyLinkApi(ActorMixin):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, link_id: UUID) -> Response:
        """Cancel a link."""
        access_link(self.actor, link_id).delete()
        return Response(status=status.HTTP_204_NO_CONTENT)
