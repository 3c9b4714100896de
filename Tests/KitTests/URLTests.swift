import HTTP
import Testing

struct URLTests {
    @Test(arguments: [
        ("http://localhost:8080/a", true), ("webcal://127.0.0.1/a b.ics", true), ("http://[::1]:80", true),
        ("http://user:word@LOCALHOST/", true), ("http://127.1/", true), ("http://127.0.0.1.example/", false),
        ("http://localhost@example.org/", false), ("http://example.org#@localhost/", false),
        ("http://example.org?@127.0.0.1", false), ("localhost", false), ("", false),
    ])
    func loopbackIsWhereLibcurlWouldConnect(url: String, isLoopback: Bool) {
        #expect(url.isLoopbackURL == isLoopback)
    }
}
