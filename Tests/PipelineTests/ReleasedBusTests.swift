import Bus
import Foundation
import SharedChecks
import TestSupport
import Testing

/// Uses all of the public API of `Bus` as a plugin would. Within the package a declaration with `package` access would
/// compile too, so the source is also searched for the word `public`.
struct ReleasedBusTests {
    @Test(arguments: try Released.all(of: "core")) func eachDeclarationIsStillPublic(release: Released) throws {
        var code: [String: String] = [:]
        for path in try Released.paths(under: "Sources/Bus") where path.hasSuffix(".swift") {
            var type = ""
            for line in try Released.text(at: path).split(separator: "\n") {
                let words = line.split { " :<".contains($0) }
                guard words.first?.hasPrefix("//") == false else { continue }
                let kind = words.firstIndex { ["struct", "class", "enum", "protocol", "extension"].contains($0) }
                if let kind, !line.hasPrefix(" ") { type = String(words[kind + 1]) }
                code[type, default: ""] += line.filter { $0 != " " }
            }
        }
        for line in try release.lines("bus-api.txt") {
            let parts = line.split(separator: ":", maxSplits: 1).map { String($0.filter { $0 != " " }) }
            #expect(code[parts[0]]?.contains(parts[1]) == true, "\(line)")
        }
    }

    @Test func jsonIsMadeReadAndPrinted() {
        let values: [JSON] = [.null, true, 1, 1.5, "a", [2], ["b": 3]]
        let kinds = values.map { value -> JSON in
            switch value {
            case .null: .null
            case .bool(let flag): .bool(flag)
            case .number(let number): .number(number)
            case .string(let text): .string(text)
            case .array(let elements): .array(elements)
            case .object(let object): .object(object)
            }
        }
        #expect(kinds == values)
        #expect(printed(JSON.array(values)) == #"[null,true,1,1.5,"a",[2],{"b":3}]"#)

        var object: JSONObject = ["b": 1, "a": 2]
        object["c"] = 3
        object["b"] = nil
        #expect(object.keys == ["a", "c"] && object["a"] == 2)
        #expect(sent(object) == ["a": 2, "c": 3])
    }

    @Test func timestampsAreReadComparedAndPrinted() throws {
        let early = try #require(Timestamp("2001-09-09T01:46:40Z"))
        #expect(early.unixSeconds == 1_000_000_000)
        #expect(printed(early) == "2001-09-09T01:46:40Z")
        #expect(read("soon", as: Timestamp.self) == nil)
        #expect(early < .now && Set([early, sent(early)]).count == 1)
        #expect([Timestamp.now, early].sorted().first == early)
    }

    @Test func linesAreMadeChangedParsedAndPrinted() throws {
        let time = Timestamp("2027-03-01T08:00:00Z")
        var line = Line(topic: "door", data: nil)
        line.at = time
        line.topic = "do/door"
        line.data = ["open": true]
        line.ttlSeconds = 60
        line.source = "test"
        line.id = "1"
        let whole = Line(at: time, topic: "do/door", data: ["open": true], ttlSeconds: 60, source: "test", id: "1")
        #expect(sent(line) == whole && line.ttlSeconds == 60)
        #expect(try Line(parsing: printed(line)) == whole)
    }

    @Test func aConnectionPublishesSubscribesAndReceives() throws {
        let box = try Sandbox()
        try box.startHub()
        let connection = try Connection(path: box.bus)
        try connection.subscribe(to: ["door"])
        #expect(try connection.receive()?.topic == "bus/synced")
        #expect(try connection.receive(timeout: .zero) == nil)
        try connection.publish(Line(topic: "door", data: ["open": true]))
        #expect(try connection.receive(timeout: .seconds(60))?.data == ["open": true])
        // It is not called, since it would read the environment and the input that all the tests share.
        let _: () throws -> Connection = Connection.fromEnvironment
        withExtendedLifetime(box) {}
    }

    @Test func whatIsThrownIsAFault() throws {
        let box = try Sandbox()
        do {
            _ = try Connection(path: box.bus)
            Issue.record("there is no hub to connect to")
        } catch let fault as Fault {
            #expect(sent(fault) == fault && printed(fault) == fault.description)
            #expect(fault.description.contains(box.bus))
        }
    }

    // These three compile only while the types conform as they did.
    private func printed(_ value: some CustomStringConvertible) -> String { value.description }
    private func sent<Value: Sendable & Equatable>(_ value: Value) -> Value { value }
    private func read<Value: LosslessStringConvertible>(_ text: String, as _: Value.Type) -> Value? { Value(text) }
}
