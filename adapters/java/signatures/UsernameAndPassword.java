package org.openqa.selenium;

public abstract class UsernameAndPassword {
    public abstract String username();

    public abstract String password();
}
