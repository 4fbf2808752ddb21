*** Settings ***
Library    Browser    timeout=3s    run_on_failure=None

*** Test Cases ***
Delivery
    New Browser    executablePath=%{BROWSER}    args=%{BROWSER_ARGUMENTS}
    New Page    %{SITE}
    Fill Text    [name=city]    Oslo
    Fill Text    id=1st:zip    1
    Click    p >> .primary
    Click    //button[@id="go"]
    Click    text=Ask for help
