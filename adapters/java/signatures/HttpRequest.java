package org.openqa.selenium.remote.http;

public class HttpRequest extends HttpMessage<HttpRequest> {}
