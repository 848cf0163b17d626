from rest_framework import serializers

from care.models import Dose


class DoseSerializer(serializers.ModelSerializer[Dose]):
    class Meta:
        model = Dose
        fields = ["id", "title", "medicine", "reminder", "due_at", "state"]
