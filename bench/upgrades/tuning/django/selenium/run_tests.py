"""`run_tests.py RESULTS LABEL...` runs Django 3.2's Selenium tests on the Django that is installed.

It stands in for their `runtests.py --selenium chrome --headless`, which starts only on 3.2. It also
tells limpet which test is running, and writes the results as JUnit XML.
"""

import importlib
import json
import os
import sys
import unittest
from pathlib import Path
from xml.etree import ElementTree

import django
from django.conf import settings

HERE = Path(__file__).parent
CONTRIB = "contenttypes auth sites sessions messages admin.apps.SimpleAdminConfig staticfiles"
MIDDLEWARE = [
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
]
PROCESSORS = [
    "django.template.context_processors.request",
    "django.contrib.auth.context_processors.auth",
    "django.contrib.messages.context_processors.messages",
]

results = ElementTree.Element("testsuite")


class Result(unittest.TextTestResult):
    def startTest(self, test):
        super().startTest(test)
        self.earlier_faults = len(self.errors), len(self.failures)

    def stopTest(self, test):
        super().stopTest(test)
        errors, failures = self.earlier_faults
        faults = self.errors[errors:] + self.failures[failures:]
        classname, _, name = test.id().rpartition(".")
        case = ElementTree.SubElement(results, "testcase", classname=classname, name=name)
        for _, traceback in faults:
            message = next(line for line in traceback.splitlines()[1:] if not line.startswith(" "))
            ElementTree.SubElement(case, "failure", message=message)


def configure(labels):
    test_apps = sorted({label.partition(".")[0] for label in labels})
    settings.configure(
        DATABASES={name: {"ENGINE": "django.db.backends.sqlite3"} for name in ("default", "other")},
        DEFAULT_AUTO_FIELD="django.db.models.AutoField",
        INSTALLED_APPS=[f"django.contrib.{app}" for app in CONTRIB.split()] + test_apps,
        LANGUAGE_CODE="en",
        MIDDLEWARE=MIDDLEWARE,
        MIGRATION_MODULES=dict.fromkeys(["admin", "auth", "contenttypes", "sessions", "sites"]),
        PASSWORD_HASHERS=["django.contrib.auth.hashers.MD5PasswordHasher"],
        ROOT_URLCONF="urls",
        SECRET_KEY="benchmark",
        SITE_ID=1,
        STATIC_URL="/static/",
        TEMPLATES=[
            {
                "BACKEND": "django.template.backends.django.DjangoTemplates",
                "DIRS": [HERE / "templates"],
                "APP_DIRS": True,
                "OPTIONS": {"context_processors": PROCESSORS},
            }
        ],
        USE_TZ=False,
    )
    django.setup()


def open_browser(test_class):
    from selenium import webdriver

    options = webdriver.ChromeOptions()
    for argument in json.loads(os.environ["BROWSER_ARGUMENTS"]):
        options.add_argument(argument)
    browser = webdriver.Chrome(options=options)
    if django.VERSION >= (4,):  # It no longer calls the method in which 3.2's class quits.
        test_class.addClassCleanup(browser.quit)
    return browser


def use_old_base_classes():
    """They hold locators too, so they are part of the suite and must not follow the release."""
    base = sys.modules["django.test.selenium"] = importlib.import_module("browser_base")
    base.SeleniumTestCaseBase.browsers = ["chrome"]
    base.SeleniumTestCaseBase.create_webdriver = open_browser
    sys.modules["django.contrib.admin.tests"] = importlib.import_module("admin_base")


def main(results_file, *labels):
    configure(labels)
    use_old_base_classes()
    from django.test.runner import DiscoverRunner

    class Runner(DiscoverRunner):
        def get_resultclass(self):
            return Result

        def run_checks(self, databases):
            """The tests' models are not all valid in a later release."""

    failed = Runner(verbosity=2, tags=["selenium"], interactive=False).run_tests(labels)
    ElementTree.ElementTree(results).write(results_file)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
