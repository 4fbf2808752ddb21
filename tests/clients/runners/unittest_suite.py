import unittest

from remote import click


class Passing(unittest.TestCase):
    def test_passes(self):
        click("passes")


class Other(unittest.TestCase):
    def test_fails(self):
        click("fails")
        with self.subTest(1):
            self.fail()

    def test_skips(self):
        click("skips")
        self.skipTest("not today")
