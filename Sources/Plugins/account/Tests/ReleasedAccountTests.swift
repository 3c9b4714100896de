import SharedChecks
import Testing

struct ReleasedAccountTests {
    /// The device has a conflict and a removal to send, and the server has another removal for it.
    @Test(arguments: try Released.all(of: "account")) func aSyncCarriesOnFromTheReplica(release: Released) throws {
        #expect(try ReleasedScene.differences(in: "replica", of: release) == [])
    }
}
