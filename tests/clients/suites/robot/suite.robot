*** Settings ***
Library    SeleniumLibrary

*** Variables ***
${HELP}    link:Ask for help

*** Test Cases ***
Delivery
    ${options}=    Evaluate    support.browser.chrome_options()    modules=support.browser
    Open Browser    %{SITE}    chrome    options=${options}
    Input Text    city    Oslo
    Input Text    id=1st:zip    1
    Click Element    class:primary
    Click Element    //button[@id="go"]
    Click Element    ${HELP}
    [Teardown]    Close All Browsers
