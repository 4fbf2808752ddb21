package org.openqa.selenium.remote.http;

public abstract class ClientConfig {
    public abstract java.net.URI baseUri();

    public abstract ClientConfig baseUri(java.net.URI uri);

    public abstract java.net.Proxy proxy();

    public abstract org.openqa.selenium.Credentials credentials();
}
