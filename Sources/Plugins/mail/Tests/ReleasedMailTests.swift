import SharedChecks
import Testing

struct ReleasedMailTests {
    @Test(arguments: try Released.all(of: "mail"), ["imap", "pop3"])
    func theMessageAndItsUnsentReplyAreKept(release: Released, kind: String) throws {
        #expect(try ReleasedScene.differences(in: kind + "-state", of: release) == [])
    }
}
