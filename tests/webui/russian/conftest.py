import pytest

from tests.webui.russian.visitor import NARROW, Visitor


@pytest.fixture
def page(open_page):
    return open_page(locale="ru-RU", viewport=NARROW)


@pytest.fixture
def visitor(page):
    return Visitor(page)
