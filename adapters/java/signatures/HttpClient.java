package org.openqa.selenium.remote.http;

public interface HttpClient {
    interface Factory {
        static Factory create(String name) {
            return null;
        }

        HttpClient createClient(ClientConfig config);
    }
}
