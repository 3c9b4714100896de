import Bus
import Linux
import Opps
import TestSupport
import Testing
import Text
import Zones

extension Engine {
    fileprivate mutating func reply(to entry: String) throws -> Reply {
        for case .reply(let reply, _) in try effects(of: "08:00 " + entry, id: Line.newID()) {
            return try Reply(data: reply.data)
        }
        throw Fault("there was no reply")
    }
}

struct RefusalTests {
    var engine: Engine

    init() throws {
        let file = try OppsFile(parsing: "place home = 1,1\nRun: near home\nSwim: dry", file: "")
        engine = Engine(settings: EngineSettings(zone: .utc), file: file)
    }

    @Test(arguments: [
        (#"do/opp/remove {"name":"Rnu"}"#, "no-opp", ["Rnu", "Run"]),
        (#"do/opp/add {"name":"Run","when":"dry"}"#, "opp-exists", ["Run"]),
        (#"do/opp/add {"name":"New","when":"dyr"}"#, "invalid", []),
        (#"do/place/remove {"name":"zoo"}"#, "no-place", ["zoo"]),
        (#"do/place/set {"name":" ","lat":1,"lon":1}"#, "name-empty", []),
        (#"do/answer {"opp":"Run","action":"accept"}"#, "nothing-to-answer", ["Run"]),
        ("do/pomodoro/abort", "timer-idle", []),
    ])
    mutating func aReplyHasACodeFromWhichItsWordsCanBeMadeAgain(command: String, code: String, names: [String]) throws {
        let reply = try engine.reply(to: command)
        #expect(reply.code == code)
        #expect((reply.arguments ?? []) == names)
        let fault = #expect(throws: Fault.self) { try reply.check(knowing: Engine.refusals) }
        #expect(fault?.description == reply.error)
    }

    @Test mutating func aSyncCannotTakeAnOppAwayWithItsPlace() throws {
        let before = engine.items
        let removal = ItemUpdate.Change("place/home", from: before["place/home"], to: nil)
        let reply = try engine.reply(to: "do/sync \(ItemUpdate([removal], stamp: "1").json)")
        #expect(reply.code == "place-in-use" && reply.arguments == ["home", "Run"])
        #expect(engine.items == before && engine.syncStamp == nil)

        let both = [removal, ItemUpdate.Change("opp/Run", from: before["opp/Run"], to: nil)]
        #expect(try engine.reply(to: "do/sync \(ItemUpdate(both, stamp: "2").json)").code == nil)
        #expect(engine.trackers.map(\.opp.name) == ["Swim"] && engine.places.isEmpty)
    }

    @Test mutating func aSyncCannotTakeAnOppAwayByGivingItsNameToAnother() throws {
        let before = engine.items
        let renaming = ItemUpdate.Change("opp/Run", from: before["opp/Run"], to: ["name": "Swim", "when": "dry"])
        #expect(try engine.reply(to: "do/sync \(ItemUpdate([renaming], stamp: nil).json)").code == "opp-exists")
        #expect(engine.items == before)
    }

    @Test func everyCodeIsInTheManualAndHasOneMeaning() throws {
        func codes(of kind: (some RefusalCode).Type) -> [String] { kind.allCases.map(\.rawValue) }
        let all = Engine.refusals.flatMap { codes(of: $0) } + [Reply.invalid, Reply.failed]
        let manual = try Files.text(at: projectRoot + "/docs/bus.md", limit: 1 << 20)
        #expect(all.filter { !manual.contains("`\($0)`") } == [])
        #expect(Set(all).count == all.count)
    }

    @Test func aReplyWithTooFewArgumentsIsStillWorded() throws {
        let reply = try Reply(data: ["error": "x", "code": "place-in-use"])
        #expect(throws: OppRefusal.placeInUse.fault([])) { try reply.check(knowing: Engine.refusals) }
    }
}
