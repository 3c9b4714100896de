import Bus
import Opps
import Testing

@testable import Syncing

struct MergeTests {
    private let run: JSONObject = ["name": "Run", "when": "dry"]
    private let home: JSONObject = ["name": "home", "centre": ["lat": 1, "lon": 2], "radius_m": 100]

    private func merge(base: Items, mine: Items, theirs: Items, graves: Set<String> = []) -> (
        items: Items, conflicts: [Conflict]
    ) {
        let merge = Merge(base: base, mine: mine, theirs: theirs, graves: graves)
        #expect(merge.items.keys.count { $0.hasPrefix("conflict/") } == merge.conflicts.count)
        return (merge.items.filter { !$0.key.hasPrefix("conflict/") }, merge.conflicts)
    }

    @Test func changesToDifferentFieldsAreBothKept() {
        let (items, conflicts) = merge(
            base: ["opp/Run": run], mine: ["opp/Run": run.setting("when", to: "clear")],
            theirs: ["opp/Run": run.setting("name", to: "Jog")])
        #expect(items == ["opp/Run": ["name": "Jog", "when": "clear"]] && conflicts.isEmpty)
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

    @Test func whatWasDeletedDoesNotComeBackWithABackup() {
        #expect(merge(base: [:], mine: ["opp/Run": run], theirs: [:], graves: ["opp/Run"]).items.isEmpty)
        #expect(merge(base: [:], mine: ["opp/Run": run], theirs: [:]).items == ["opp/Run": run])
    }

    @Test func countsOfPomodorosAddUp() {
        func activity(_ count: Int) -> Items { ["activity/a": ["name": "Write", "executed": count.json]] }
        #expect(merge(base: activity(1), mine: activity(3), theirs: activity(2)).items == activity(4))
    }

    @Test func aRemovedPlaceComesBackIfAnotherDevicesOppNeedsIt() {
        let theirs: Items = ["place/home": home, "opp/Run": run.setting("when", to: "near home")]
        let (items, conflicts) = merge(base: ["place/home": home], mine: [:], theirs: theirs)
        #expect(items == theirs && conflicts.map(\.cause) == [.needed])
    }

    @Test func ofTwoWithOneNameTheNewcomerIsNumbered() {
        let items = merge(base: [:], mine: ["opp/A": run], theirs: ["opp/B": run]).items
        #expect(items.mapValues { $0["name"] } == ["opp/A": "Run (2)", "opp/B": "Run"])
    }
}
