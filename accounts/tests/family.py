"""Fixtures: `owner` looks after a mother who has no account, and `outsider` may be made a carer of `owner`."""

import pytest


@pytest.fixture
def mum(owner):
    from accounts.services.family import add_person

    return add_person(actor=owner, name="Mum", relation="mother").person


@pytest.fixture
def share_with(owner):
    def share(carer, role="view", *, person=None, name="Sam", **terms):
        from accounts.models import Share
        from accounts.services.family import start_share

        made = Share(person=person or owner.person, carer=carer, role=role, name=name, **terms)
        return start_share(actor=owner, share=made)

    return share
