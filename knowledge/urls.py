from django.urls import path

from knowledge.api import LibraryApi

urlpatterns = [path("knowledge", LibraryApi.as_view(), name="knowledge")]
