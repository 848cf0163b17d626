import pytest
from django.db import ProgrammingError, connection, transaction
from django.db.models import F, Value

from accounts.models import User
from database.prepared import AnyOf, Prepared, run_prepared


@Prepared
def named(names):
    return User.objects.filter(AnyOf(F("username"), names)).select_related("person").order_by("username")


@Prepared
def with_percent_signs(name):
    return User.objects.filter(username=name, email__contains="@").values_list(Value("100% 'sure'"), flat=True)


def test_it_gives_what_the_orm_would_in_one_query(owner, outsider, django_assert_num_queries):
    expected = [(user, user.person, user.date_joined) for user in (outsider, owner)]
    with django_assert_num_queries(1):
        found = named(names=["owner", "outsider", "'; --"])
        assert [(user, user.person, user.date_joined) for user in found] == expected


def test_it_remembers_no_rows_between_calls(owner, outsider):
    assert [named.first(names=[name]) for name in ("owner", "nobody", "outsider")] == [owner, None, outsider]


def test_it_keeps_constants_as_they_are(owner):
    assert with_percent_signs(name="owner") == ["100% 'sure'"]


def test_it_has_postgres_keep_the_plan(owner):
    named(names=["owner"])
    with connection.cursor() as cursor:
        cursor.execute("SELECT count(*) FROM pg_prepared_statements WHERE statement LIKE '%username\" = ANY%'")
        assert cursor.fetchone() == (1,)


def test_it_raises_djangos_errors(db):
    with pytest.raises(ProgrammingError), transaction.atomic():
        run_prepared("SELECT nothing", {})
