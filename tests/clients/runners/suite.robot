*** Settings ***
Library    remote.py

*** Test Cases ***
Passes
    Click    passes

Fails
    Click    fails
    Fail

Skips
    Click    skips
    Skip
