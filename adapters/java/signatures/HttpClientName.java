package org.openqa.selenium.remote.http;

@java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME)
public @interface HttpClientName {
    String value();
}
