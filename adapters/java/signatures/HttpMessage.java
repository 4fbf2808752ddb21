package org.openqa.selenium.remote.http;

public abstract class HttpMessage<M extends HttpMessage<M>> {
    public native M setHeader(String name, String value);

    public native M removeHeader(String name);
}
