from behave import then, when
from remote import click


@when("I click {name}")
def clicks(context, name):
    click(name)


@then("it fails")
def fails(context):
    raise AssertionError


@then("it skips")
def skips(context):
    context.scenario.skip()
