import SharedChecks
import Testing

struct ReleasedMessagesTests {
    @Test(arguments: try Released.all(of: "messages")) func theDatabaseOpensWhole(release: Released) throws {
        #expect(try ReleasedScene.differences(in: "messages-database", of: release) == [])
    }
}
