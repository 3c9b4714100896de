import Bus
import Foundation
import SharedChecks
import TestSupport
import Testing

/// The second promise: what was stored with a release opens, whole, in every later one.
struct ReleasedStoreTests {
    @Test(arguments: try Released.all(of: "core")) func theDatabaseOpensWhole(release: Released) throws {
        #expect(try ReleasedScene.differences(in: "database", of: release) == [])
    }

    /// No command shows a fence or how long a condition has held, but the alerts of the rest of the day do.
    @Test(arguments: try Released.all(of: "core")) func whatWasBeingTimedCarriesOn(release: Released) throws {
        #expect(try ReleasedScene.differences(in: "firing", of: release) == [])
    }

    @Test(arguments: try Released.all(of: "core")) func theBackupIsRestoredWhole(release: Released) throws {
        #expect(try ReleasedScene.differences(in: "backup", of: release) == [])
    }

    @Test(arguments: try Released.all(of: "core")) func theRecordingReplaysToItsAlerts(release: Released) throws {
        #expect(try ReleasedScene.differences(in: "recording", of: release) == [])
    }

    @Test(arguments: try Released.all(with: "scenes/things.jsonl"))
    func thingsKeepTheirCompletionsPinsAndUndo(release: Released) throws {
        #expect(try ReleasedScene.differences(in: "things", of: release) == [])
    }

    @Test(arguments: try Released.all(with: "scenes/cache.jsonl"))
    func aSensorCarriesOnFromItsCache(release: Released) throws {
        #expect(try ReleasedScene.differences(in: "cache", of: release) == [])
    }

    @Test(arguments: try Released.all(of: "core"))
    func thePendingAlertIsShownAndADeliveredOneIsNot(release: Released) throws {
        let scene = try ReleasedScene("scenes/database.jsonl", of: release)
        let box = scene.box
        let alerts = try ReleasedValue.each(in: box.opp("alerts", "--all", "--json"))
        let delivered = try #require(alerts.first { $0["title"]?.text == "Open" })
        let pending = try #require(alerts.first { $0["title"]?.text == "Pending" })
        let notifier = try box.startCore().notifier
        func shown() -> [JSON?] { notifier.lines.filter { $0.topic == "alert" }.map { $0.data?["id"] } }
        try eventually("the pending alert") { shown().contains(pending["id"]?.json) }

        // The notifier takes alerts in order, so once it shows the second it has passed over the first.
        var data = try #require(Line(parsing: #"{"topic":"alert","data":\#(delivered)}"#).data)
        try box.publish("alert", data)
        data["id"] = "new"
        try box.publish("alert", data)
        try eventually("the new alert") { shown().contains("new") }
        #expect(!shown().contains(delivered["id"]?.json))
    }
}
