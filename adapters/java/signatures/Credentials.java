package org.openqa.selenium;

public interface Credentials {}
