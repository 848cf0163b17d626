from django.urls import path

from records.api import days, figures, meals, readings, targets

urlpatterns = [
    path("readings", readings.ReadingListApi.as_view(), name="reading-list"),
    path("readings/latest", readings.LatestReadingsApi.as_view(), name="reading-latest"),
    path("readings/csv", readings.ReadingCsvApi.as_view(), name="reading-csv"),
    path("readings/days/<str:day>", days.ReadingDayApi.as_view(), name="reading-day"),
    path("readings/<uuid:reading_id>", readings.ReadingApi.as_view(), name="reading-detail"),
    path("metrics", figures.MetricListApi.as_view(), name="metric-list"),
    path("stats", figures.StatApi.as_view(), name="stat"),
    path("chart", figures.ChartApi.as_view(), name="chart"),
    path("meals", meals.MealListApi.as_view(), name="meal-list"),
    path("meals/<uuid:meal_id>", meals.MealApi.as_view(), name="meal-detail"),
    path("targets", targets.TargetListApi.as_view(), name="target-list"),
    path("targets/<uuid:target_id>", targets.TargetApi.as_view(), name="target-detail"),
]
