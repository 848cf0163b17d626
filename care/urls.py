from django.urls import path

from care.api import doses, medicines, notifications, plans, reminders

urlpatterns = [
    path("medicines", medicines.MedicineListApi.as_view(), name="medicine-list"),
    path("medicines/<uuid:medicine_id>", medicines.MedicineApi.as_view(), name="medicine-detail"),
    path("medicines/<uuid:medicine_id>/stop", medicines.StopApi.as_view(), name="medicine-stop"),
    path("medicines/<uuid:medicine_id>/restart", medicines.RestartApi.as_view(), name="medicine-restart"),
    path("medicines/<uuid:medicine_id>/doses", medicines.ExtraDoseApi.as_view(), name="medicine-doses"),
    path("doses", doses.DoseListApi.as_view(), name="dose-list"),
    path("doses/<uuid:dose_id>/take", doses.TakeApi.as_view(), name="dose-take"),
    path("doses/<uuid:dose_id>/skip", doses.SkipApi.as_view(), name="dose-skip"),
    path("doses/<uuid:dose_id>/snooze", doses.SnoozeApi.as_view(), name="dose-snooze"),
    path("doses/<uuid:dose_id>/undo", doses.ResetApi.as_view(), name="dose-undo"),
    path("adherence", doses.AdherenceApi.as_view(), name="adherence"),
    path("reminders", reminders.ReminderListApi.as_view(), name="reminder-list"),
    path("reminders/<uuid:reminder_id>", reminders.ReminderApi.as_view(), name="reminder-detail"),
    path("routine", reminders.RoutineApi.as_view(), name="routine"),
    path("plans", plans.PlanListApi.as_view(), name="plan-list"),
    path("plans/proposal", plans.ProposalApi.as_view(), name="plan-proposal"),
    path("plans/<uuid:plan_id>", plans.PlanApi.as_view(), name="plan-detail"),
    path("plans/<uuid:plan_id>/end", plans.EndPlanApi.as_view(), name="plan-end"),
    path("plans/<uuid:plan_id>/resume", plans.ResumePlanApi.as_view(), name="plan-resume"),
    path("plans/<uuid:plan_id>/tick", plans.TickApi.as_view(), name="plan-tick"),
    path("notifications", notifications.NotificationListApi.as_view(), name="notification-list"),
    path("notifications/read", notifications.ReadAllApi.as_view(), name="notification-read-all"),
    path("notifications/<uuid:notification_id>/read", notifications.ReadApi.as_view(), name="notification-read"),
]
