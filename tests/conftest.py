import pytest

from inference.tests.fake_provider import FakeProvider
from tests.running_site import RunningSite


@pytest.fixture(scope="session")
def site_provider():
    """The scripted model behind `site`."""
    with FakeProvider() as provider:
        yield provider


@pytest.fixture(scope="session")
def site(tmp_path_factory, site_provider):
    """The whole product at `site.url`, shared by all tests, each of which should sign up a user of its own."""
    with RunningSite(
        tmp_path_factory.mktemp("site"),
        HEALTHMATE_LLM_BASE_URL=site_provider.url,
        HEALTHMATE_LLM_API_KEY="site-key",
        HEALTHMATE_LLM_MODEL="fake",
        HEALTHMATE_RATE_LIMITS="off",
        HEALTHMATE_ALLOWED_PRIVATE_HOSTS="127.0.0.1",
    ) as running:
        yield running
