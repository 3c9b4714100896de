import Bus
import Notation
import TestSupport
import Testing

@testable import Opps

struct ConditionTests {
    private func engine(_ opps: String = "") throws -> Engine {
        var engine = try Engine(settings: EngineSettings(zone: .utc), file: OppsFile(parsing: opps, file: ""))
        try engine.feed("08:00 tick")
        return engine
    }

    private func condition(_ when: String, in engine: Engine) throws -> Condition {
        try Opp(name: "x", rule: when, places: engine.places).condition
    }

    private func form(of engine: Engine, readings: [OfferedReading] = []) throws -> WhenForm {
        try WhenForm(PickerContext(engine, at: #require(engine.now), readings: readings))
    }

    /// What the app does when the user touches each part and changes nothing.
    private func rewritten(_ parts: [WhenForm.Part], by form: WhenForm) throws -> String {
        try WhenForm.when(from: parts.map { try form.part(from: $0.data.setting("text", to: nil)) })
    }

    @Test func theRandomOppsHaveEveryKindOfCondition() throws {
        var random = SeededRandom(seed: 1)
        let file = try OppsFile(parsing: random.opps(200), file: "")
        let found = Set(file.opps.flatMap(\.condition.leaves).map { "\(type(of: $0.kind))" })
        #expect(found == Set(Condition.kinds.map { "\($0)" }))
    }

    @Test func eachKindReadsItsOwnExamples() throws {
        let engine = try engine("place home = 1, 1\nplace library = 1, 1")
        for kind in Condition.kinds {
            for example in kind.guide.examples {
                let leaves = try condition(example, in: engine).leaves
                #expect(leaves.map { "\(type(of: $0.kind))" } == ["\(kind)"], "\(example)")
            }
        }
    }

    @Test func hoursThatGoByTheSunNeedAPosition() throws {
        var engine = try engine("place park = 48, 0 hours \"sunrise-sunset\"\nA: park is open")
        engine.planDemand()
        let demanded = try engine.effects(of: "08:01 tick").compactMap {
            if case .demand(.some, let sensor, _) = $0 { sensor } else { nil }
        }
        #expect(demanded == ["location"])
        #expect(engine.diagnosis(of: engine.trackers[0])?.root.detail == "The sun's times need a position.")
        try engine.feed(#"12:00 location {"lat":48,"lon":0}"#)
        #expect(engine.finding(for: engine.trackers[0])?.truth == .yes)
    }

    @Test(arguments: [
        ("on mon and before 10:00:00", true), ("on mon and before 10:00", true), ("on mon and after 00:00", false),
        ("on mon and after 12am", false), (#"on mon and not during event "midnight mass""#, true),
    ])
    func theMidnightWarningGoesByTheTimesAndNotByTheText(when: String, warns: Bool) throws {
        let warnings = try engine().warnings(about: Opp(name: "x", rule: when, places: []))
        #expect(warnings.contains { $0.contains("can alert at midnight") } == warns)
    }

    @Test func aNewPartOfEachPickerIsReadBackByThatPicker() throws {
        let engine = try engine("place home = 1, 1")
        let form = try form(of: engine)
        #expect(form.pickers.count > 10)
        for picker in form.pickers {
            let part = try form.part(from: JSONObject(["kind": picker.id]))
            #expect(
                try form.parts(of: condition(part.text, in: engine)).map(\.picker.id) == [picker.id], "\(part.text)")
        }
    }

    @Test(arguments: [
        ("dry for the next 24h", "weather"), ("raining within the next 2d", "weather"),
        ("dry for the last 90min", "text"),
        ("free for 1d", "availability"), ("after sunset - 30min", "text"), ("between dusk and midnight", "time"),
        ("(dry or after sunset - 30min)", "text"), ("on day 31", "monthly"), ("on last fri", "monthly"),
        (#"event "gym" ends"#, "meeting"), ("not near \"my home\"", "place"), ("friend sam is busy", "friend"),
    ])
    func aPartKeepsItsMeaningInItsPicker(when: String, picker: String) throws {
        let engine = try engine("place my home = 1, 1")
        let form = try form(of: engine)
        let parts = try form.parts(of: condition(when, in: engine))
        #expect(parts.map(\.picker.id) == [picker])
        #expect(try condition(rewritten(parts, by: form), in: engine) == condition(when, in: engine))
    }

    @Test func eachSideOfAnOrHasAPickerOfItsOwn() throws {
        let engine = try engine()
        let form = try form(of: engine)
        let when = "(dry or clear or on mon) and free"
        let parts = try form.parts(of: condition(when, in: engine))
        #expect(parts.map(\.picker.id) == ["weather", "weather", "days", "availability"])
        #expect(try rewritten(parts, by: form) == when)
    }

    @Test(arguments: [
        "tide/bay.height_m above 2.5", "tide/bay.is_rising is false", #"tide/bay.state is "say \"ebb\"""#,
        "at tide/bay.high_at", "tide/bay.extra is 3", #"tide/bay.extra is "x""#,
    ])
    func aPluginsFieldsGetAPicker(when: String) throws {
        let types: [String: FieldType] = [
            "height_m": .number, "is_rising": .bool, "state": .text, "high_at": .time, "extra": .any,
        ]
        let fields = types.map { OfferedReading.Field(name: $0, label: $0, type: $1) }
        let tide = OfferedReading(
            topic: "tide/", title: "Tide", nameLabel: "Station", names: ["bay"], fields: fields, isSetUp: true)
        let engine = try engine()
        let form = try form(of: engine, readings: [tide])
        let parts = try form.parts(of: condition(when, in: engine))
        #expect(parts.map(\.picker.title) == ["Tide"])
        #expect(try rewritten(parts, by: form) == when)
    }
}
