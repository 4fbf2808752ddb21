import pytest
from pages import Addons, Canvas, Sidebar, Toolbar


@pytest.fixture
def canvas(driver, base_url):
    driver.get(f"{base_url}/?path=/story/forms-button--primary")
    canvas = Canvas(driver)
    canvas.shows(canvas.BUTTON, "Add to basket")
    return canvas


def test_the_search_opens_a_story(driver, canvas):
    sidebar = Sidebar(driver)
    sidebar.type(sidebar.SEARCH, "discounted")
    sidebar.wait_for_text(sidebar.FIRST_RESULT, "Discounted")
    sidebar.click(sidebar.FIRST_RESULT)
    canvas.shows(canvas.PRICE, "15 EUR per piece")
    assert "catalogue-price--discounted" in driver.current_url


def test_controls_change_the_story_until_they_are_reset(driver, canvas):
    addons = Addons(driver)
    addons.type(addons.LABEL, "Buy")
    canvas.shows(canvas.BUTTON, "Buy")
    addons.choose_size("small")
    canvas.shows(canvas.SMALL_BUTTON, "Buy")
    addons.click(addons.RESET)
    canvas.shows(canvas.BUTTON, "Add to basket")
    with canvas:
        canvas.gone(canvas.SMALL_BUTTON)


def test_an_action_is_logged_and_cleared(driver, canvas):
    addons = Addons(driver)
    addons.click(addons.ACTIONS_TAB)
    with canvas:
        canvas.click(canvas.BUTTON)
    addons.visible(addons.ORDERED)
    addons.wait_for_text(addons.CONTENT, "Add to basket")
    addons.click(addons.CLEAR)
    addons.gone(addons.ORDERED)


def test_the_toolbar_changes_the_currency(driver, base_url):
    driver.get(f"{base_url}/?path=/story/catalogue-price--regular")
    canvas = Canvas(driver)
    canvas.shows(canvas.PRICE, "20 EUR")
    Toolbar(driver).choose_currency("NOK")
    canvas.shows(canvas.PRICE, "20 NOK")
    sidebar = Sidebar(driver)
    sidebar.click(sidebar.story("Discounted"))
    canvas.shows(canvas.PRICE, "15 NOK")


def test_full_screen_widens_the_canvas(driver, canvas):
    def width():
        return canvas.visible(canvas.FRAME).size["width"]

    before = width()
    toolbar = Toolbar(driver)
    toolbar.click(toolbar.FULL_SCREEN)
    toolbar.wait.until(lambda _: width() > before + 100)
    toolbar.click(toolbar.EXIT_FULL_SCREEN)
    toolbar.wait.until(lambda _: width() == before)
    sidebar = Sidebar(driver)
    sidebar.wait_for_text(sidebar.TREE, "Checkout")
