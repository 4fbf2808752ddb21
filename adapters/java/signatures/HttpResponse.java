package org.openqa.selenium.remote.http;

public abstract class HttpResponse {
    public abstract int getStatus();
}
