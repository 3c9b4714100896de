import Bus
import Geocoding
import ICalendar
import Linux
import Notation
import Opps
import Settings
import Store
import TestSupport
import Testing
import XML
import Zones

struct LanguageProperties {
    @Test func aPrintedWhenParsesBackToItself() throws {
        var random = SeededRandom(seed: 1)
        let places = try OppsFile(parsing: SeededRandom.places, file: "").places
        for _ in 0..<1000 {
            let first = try Opp(name: "x", rule: random.when(depth: 4), places: places).condition
            #expect(try Opp(name: "x", rule: first.description, places: places).condition == first, "\(first)")
        }
    }
}

struct RestartProperties {
    private func run(seed: Int) throws -> (engine: Engine, log: [Message], effects: [Effect]) {
        var random = SeededRandom(seed: seed)
        let file = try OppsFile(parsing: random.opps(10), file: "")
        var settings = try EngineSettings(
            zone: Zone(named: "America/Vancouver").trimmed(before: instant("2027-01-01T00:00:00Z")))
        settings.quietHours = try Literal.hours("23:00-06:00")
        let start = Engine(settings: settings, file: file)
        let log = try random.log(150, opps: 10, from: instant("2027-03-01T00:00:00Z")).compactMap(Message.init)
        var engine = start
        return (start, log, log.flatMap { engine.handle($0) })
    }

    @Test(arguments: 0..<20)
    func aRestartAfterEveryLineChangesNoAlert(seed: Int) throws {
        var (engine, log, expected) = try run(seed: seed)
        var effects: [Effect] = []
        for message in log {
            effects += engine.handle(message)
            engine = try Engine(Snapshot(json: JSON(parsing: engine.snapshot.json.description)))
        }
        #expect(effects == expected)
        #expect(expected.count > 5)
    }

    @Test(arguments: 20..<25)
    func theDatabaseHoldsAllThatTheEngineKnows(seed: Int) throws {
        let box = try Sandbox()
        let (engine, log, expected) = try run(seed: seed)
        var effects: [Effect] = []
        for first in stride(from: 0, to: log.count, by: 4) {
            let ledger = try #require(
                try Ledger(at: box.home + "/db", settings: engine.settings, patience: .seconds(30)))
            if first == 0 {
                _ = ledger.apply {
                    $0 = engine
                    return []
                }
            }
            for message in log.dropFirst(first).prefix(4) { effects += try ledger.commit { $0.handle(message) } }
        }
        #expect(effects == expected)
    }
}

/// Each parser gets damaged copies of good input. It may refuse them; it may not trap. What it accepts is used.
struct ParserProperties {
    private func accepted(
        _ count: Int, of sample: (inout SeededRandom) throws -> String, by read: ([UInt8]) throws -> Void
    ) throws -> Int {
        var random = SeededRandom(seed: 2)
        return try (0..<count).count { _ in
            let bytes = try random.damaged(sample(&random))
            return (try? read(bytes)) != nil
        }
    }

    @Test func oppsFiles() throws {
        let tick = try #require(try Message(Line(at: Timestamp("2027-03-01T00:00:00Z"), topic: "tick", data: nil)))
        let count = try accepted(2000) {
            $0.opps(1)
        } by: {
            let file = try OppsFile(parsing: String(savedAs: $0), file: "")
            #expect(try OppsFile(parsing: file.text, file: "").opps.map(\.condition) == file.opps.map(\.condition))
            var engine = Engine(settings: EngineSettings(zone: .utc), file: file)
            _ = engine.handle(tick)
        }
        #expect((1..<2000).contains(count))
    }

    @Test func linesAndSnapshots() throws {
        var random = SeededRandom(seed: 3)
        let start = try instant("2027-03-01T00:00:00Z")
        var used = try Engine(settings: EngineSettings(zone: .utc), file: OppsFile(parsing: random.opps(2), file: ""))
        for message in try random.log(12, opps: 2, from: start).compactMap(Message.init) { _ = used.handle(message) }
        var snapshot = used.snapshotLine()
        snapshot.at = used.now.map { Timestamp($0) }
        let count = try accepted(6000) {
            $0.pick($0.log(1, opps: 2, from: start)[0], snapshot).description
        } by: {
            bytes in
            var framer = LineFramer()
            var replay = Replay(settings: used.settings, file: nil, zone: nil)
            for frame in framer.push(bytes + [10]) { _ = try replay.handle(frame.line()) }
        }
        #expect((1..<6000).contains(count))
    }

    @Test func calendars() throws {
        let span = try Interval(from: instant("2027-03-01T00:00:00Z"), to: instant("2027-04-01T00:00:00Z"))
        let sample = ics(
            "UID:1\nSUMMARY:A\nDTSTART;TZID=Here:20270301T090000\nDURATION:P1DT2H\nRRULE:FREQ=WEEKLY;INTERVAL=2;BYDAY=MO;COUNT=9\nEXDATE:20270315T080000Z\nRDATE;VALUE=PERIOD:20270305T090000Z/PT1H",
            "UID:1\nSEQUENCE:2\nRECURRENCE-ID;RANGE=THISANDFUTURE:20270329T080000Z\nDTSTART;VALUE=DATE:20270330",
            head:
                "BEGIN:VTIMEZONE\nTZID:Here\nBEGIN:STANDARD\nDTSTART:19700101T000000\nTZOFFSETFROM:+0100\nTZOFFSETTO:+0100\nEND:STANDARD\nEND:VTIMEZONE\n"
        )
        let count = try accepted(3000) { _ in
            sample
        } by: {
            var calendar = ICalendar(span: span, zone: .utc)
            try calendar.add($0)
            #expect(throws: Never.self) { try Agenda(data: Agenda(span: span, events: calendar.events).data) }
        }
        #expect((1..<3000).contains(count))
    }

    @Test func settingsLinksZonesAndXML() throws {
        let samples = [
            "quiet-hours = \"22:00-07:00\" # night", "location = 48,5; -123,25", "snooze = 1h30min",
            "x = https://a:b%40@maps.example/@48.1,2.5,17z/data=!3d48.2!4d2.6?q=a+b#map=3/4/5", "x = geo:1,2;u=3",
            "x = CET-1CEST,M3.5.0,M10.5.0/3", "<a xmlns='b' c='d'><e>&amp;</e></a>",
        ]
        let count = try accepted(4000) {
            samples[$0.number(0...samples.count - 1)]
        } by: { bytes in
            _ = try? XMLElement.parse(bytes)
            guard let value = ConfigFile(path: "", text: String(savedAs: bytes)).entries.first?.value else {
                throw Fault("no entry")
            }
            for setting in coreSettings + Plugins.bundled.flatMap(\.settings).filter({ !$0.isChecked })
            where setting.key != "timezone" { try? setting.check(value) }
            _ = (try? MapLink.read(value), value.urlCredentials, value.withoutCredentials)
            _ = Zone(posix: value)?.instant(reading: 1_800_000_000)
        }
        #expect((1..<4000).contains(count))

        var random = SeededRandom(seed: 4)
        let zone = try Files.bytes(at: "/usr/share/zoneinfo/Europe/Stockholm", limit: 1 << 20)
        for _ in 0..<300 {
            var bytes = zone
            for _ in 0..<4 { bytes[random.number(0...bytes.count - 1)] = UInt8(random.number(0...255)) }
            _ = try? Zone(name: "", tzif: bytes).instant(reading: 1_800_000_000)
        }
    }
}
