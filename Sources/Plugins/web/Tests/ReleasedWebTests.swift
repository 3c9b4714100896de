import SharedChecks
import TestSupport
import Testing

struct ReleasedWebTests {
    /// A browser that was let in stays so only while the token is the same.
    @Test(arguments: try Released.all(of: "web")) func theTokenIsKept(release: Released) throws {
        let box = try release.sandbox(home: "stored")
        let web = try box.start("web", "--port", "0")
        try eventually("the address: \(web.errors)") { web.output.hasSuffix("\n") }
        #expect(try web.output.hasSuffix("?token=\(release.lines("token.txt")[0])\n"))
        withExtendedLifetime(box) {}
    }
}
