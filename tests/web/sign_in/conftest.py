import pytest

from kit import openid
from kit.in_process import LAPTOP


@pytest.fixture(scope="module")
def provider(tmp_path_factory):
    if not openid.is_installed():
        pytest.skip(openid.MISSING)
    with openid.Provider(tmp_path_factory.mktemp("provider"), [LAPTOP]) as started:
        yield started


@pytest.fixture
def school(request, provider, tmp_path):
    """An app with sign-in. A test's indirect parameter changes its settings."""
    settings = provider.settings(**getattr(request, "param", {}))
    with openid.PatientApp(tmp_path / "app", sign_in=settings) as started:
        yield started
        assert "ERROR" not in started.log
        assert settings.secret not in started.log
        assert "@" not in started.log
