import Bus
import Opps
import Testing

@testable import Syncing

struct MergeTests {
    private let run: JSONObject = ["name": "Run", "when": "dry"]
    private let home: JSONObject = ["name": "home", "centre": ["lat": 1, "lon": 2], "radius_m": 100]

    private func merge(base: Items, mine: Items, theirs: Items) -> (
        items: Items, conflicts: [Conflict]
    ) {
        let merge = Merge(base: base, mine: mine, theirs: theirs)
        #expect(merge.items.keys.count { $0.hasPrefix("conflict/") } == merge.conflicts.count)
        return (merge.items.filter { !$0.key.hasPrefix("conflict/") }, merge.conflicts)
    }

    @Test func changesToDifferentFieldsAreBothKept() {
        let (items, conflicts) = merge(
            base: ["opp/Run": run], mine: ["opp/Run": run.setting("when", to: "clear")],
            theirs: ["opp/Run": run.setting("name", to: "Jog")])
        #expect(items == ["opp/Run": ["name": "Jog", "when": "clear"]] && conflicts.isEmpty)
    }

    @Test func aWhenFromTheFirstReleaseReplacesTheHiddenOneAndIsHiddenAgain() {
        let habit = run.setting("goal", to: "twice a week").silenced
        let (items, conflicts) = merge(
            base: ["opp/Run": habit], mine: ["opp/Run": habit], theirs: ["opp/Run": habit.setting("when", to: "clear")])
        #expect(items["opp/Run"]?["when"] == "on 1970-01-01")
        #expect(items["opp/Run"]?["real when"] == "clear" && conflicts.isEmpty)
    }

    @Test func aNewWhenOnOneDeviceAndANewGoalOnAnotherAreBothKept() throws {
        let (items, conflicts) = merge(
            base: ["opp/Run": run], mine: ["opp/Run": run.setting("goal", to: "until done").silenced],
            theirs: ["opp/Run": run.setting("when", to: "clear")])
        #expect(try Opp(item: items["opp/Run"] ?? [:], places: []).rule == "clear; until done" && conflicts.isEmpty)
    }

    @Test func ofTwoChangesToOneFieldTheServersStaysAndMineIsTold() {
        let (items, conflicts) = merge(
            base: ["opp/Run": run], mine: ["opp/Run": run.setting("when", to: "clear")],
            theirs: ["opp/Run": run.setting("when", to: "free")])
        #expect(items["opp/Run"]?["when"] == "free")
        #expect(conflicts.map { [$0.cause.json, $0.kept, $0.lost] } == [["edited", "free", "clear"]])
    }

    @Test(arguments: [true, false])
    func aRemovalBeatsAnEditOnEitherSide(isRemovalMine: Bool) {
        let edited: Items = ["opp/Run": run.setting("when", to: "clear")]
        let (items, conflicts) = merge(
            base: ["opp/Run": run], mine: isRemovalMine ? [:] : edited, theirs: isRemovalMine ? edited : [:])
        #expect(items.isEmpty && conflicts.map(\.cause) == [.deleted])
    }

    private func replica(_ items: [(String, JSONObject?)]) -> Replica {
        var replica = Replica()
        replica.take(Changes(items))
        return replica
    }

    @Test func aRestoredDeviceKeepsOnlyWhatTheServerNeverHadAndWhatWasChangedSince() {
        let off = run.setting("disabled", to: "disabled")
        let other: JSONObject = ["name": "Swim", "when": "clear"]
        let restored: Items = ["opp/Run": off, "opp/Gone": ["name": "Gone"], "opp/Unsent": other]
        let mine = restored.merging(["opp/Run": off.setting("when", to: "free")]) { $1 }
        let server = replica([("opp/Run", run), ("opp/Gone", nil)])
        let (base, notes) = MergeBase.afterRestore(of: restored, mine: mine, server: server)
        let items = merge(base: base, mine: mine, theirs: server.server).items
        #expect(items == ["opp/Run": run.setting("when", to: "free"), "opp/Unsent": other])
        #expect(notes.map(\.field) == ["disabled"])
    }

    @Test func afterTheServersRestoreTheLatestEditWinsWhicheverDeviceIsFirst() {
        func edit(_ when: JSON, _ version: JSON) -> JSONObject {
            ["name": "Run", "when": when, "versions": ["when": version]]
        }
        let devices = [
            replica([("opp/Run", edit("clear", 1)), ("place/home", home)]),
            replica([("opp/Run", edit("free", 2)), ("place/home", nil)]),
        ]
        for order in [devices, devices.reversed()] {
            var server = replica([("opp/Run", run), ("place/home", home)])
            for device in order {
                let base = MergeBase.afterRollback(from: device, to: server)
                let changes = Changes(
                    from: server.server, to: merge(base: base, mine: device.server, theirs: server.server).items)
                server.take(
                    server.versions.stamped(
                        changes, over: server.server, graves: server.graves, lost: (device.server, device.versions)))
            }
            #expect(server.server["opp/Run"]?["when"] == "free")
        }
    }

    @Test func newOppsAreOneIfAlikeAndTwoIfNot() {
        let alike = Merge(base: [:], mine: ["opp/A": run], theirs: ["opp/B": run])
        #expect(alike.items == ["opp/B": run] && alike.formerKeys == ["opp/B": "opp/A"])
        let items = merge(base: [:], mine: ["opp/Run": run.setting("when", to: "free")], theirs: ["opp/Run": run]).items
        #expect(
            Set(items.values.map(\.json.description)) == [
                #"{"name":"Run","when":"dry"}"#, #"{"name":"Run (2)","when":"free"}"#,
            ])
    }

    @Test func movesOnTwoDevicesAreBothKept() {
        func order(_ text: String) -> Items { ["order/all": JSONObject(["activity": text.map(String.init)])] }
        #expect(merge(base: order("wxyz"), mine: order("xyzw"), theirs: order("zwxy")).items == order("zxyw"))
    }

    @Test func anOppThatHasLostItsKeyIsNoRemoval() {
        let edited: Items = ["opp/1a2b": run.setting("when", to: "free")]
        let (items, conflicts) = merge(base: ["opp/1a2b": run], mine: ["opp/Run": run], theirs: edited)
        #expect(items == edited && conflicts.isEmpty)
    }

    @Test(arguments: [true, false])
    func anAdditionKeepsAnotherDevicesOrder(isMoveMine: Bool) {
        let moved: Items = ["order/all": ["activity": ["c", "a", "b"]]]
        let added: Items = ["order/all": ["activity": ["a", "b", "c", "d"]]]
        let items = merge(
            base: ["order/all": ["activity": ["a", "b", "c"]]], mine: isMoveMine ? moved : added,
            theirs: isMoveMine ? added : moved
        ).items
        #expect(items == ["order/all": ["activity": ["c", "a", "b", "d"]]])
    }

    @Test func eachPomodoroCountsOnceHoweverOftenItIsSent() {
        func activity(_ ids: String...) -> Items {
            let record: JSONObject = ["record": ["activityID": "a", "outcome": "finished"]]
            return ids.reduce(into: [
                "activity/a": [
                    "name": "Write", "list": "todo", "added_at": "2027-03-01T08:00:00Z", "executed": ids.count.json,
                    "internal": 0, "external": 0,
                ]
            ]) {
                $0["pomodoro/" + $1] = record
            }
        }
        #expect(
            merge(base: activity("1"), mine: activity("1", "2", "3"), theirs: activity("1", "4")).items
                == activity("1", "2", "3", "4"))
        #expect(
            merge(base: activity("1"), mine: activity("1", "2"), theirs: activity("1", "2")).items == activity("1", "2")
        )
    }

    @Test func aRemovedPlaceComesBackIfAnotherDevicesOppNeedsIt() {
        let theirs: Items = ["place/home": home, "opp/Run": run.setting("when", to: "near home")]
        let (items, conflicts) = merge(base: ["place/home": home], mine: [:], theirs: theirs)
        #expect(items == theirs && conflicts.map(\.cause) == [.needed])
    }

    @Test func ofTwoWithOneNameTheNewcomerIsNumbered() {
        let items = merge(base: [:], mine: ["opp/A": run.setting("when", to: "free")], theirs: ["opp/B": run]).items
        #expect(items.mapValues { $0["name"] } == ["opp/A": "Run (2)", "opp/B": "Run"])
    }
}
