import Bus
import Foundation
import TestSupport
import Testing

/// What one release of the core or of a plugin stored and offered, as `scripts/record-release` wrote it down.
///
/// The tests that read it know only the built programs and the public API of `Bus`, so that they hold however the source
/// is arranged.
package struct Released: Sendable, CustomTestStringConvertible {
    package struct Problem: Error, CustomStringConvertible {
        package let description: String
    }

    package let path: String
    package let owner: String
    /// The files that were recorded, so that one that is lost fails its test and does not take the test with it.
    package let contents: [String]

    package var testDescription: String { "\(owner) \(Self.name(of: path))" }

    private init(path: String) throws {
        self.path = path
        owner = try Self.lines(at: path + "/owner.txt")[0]
        contents = try Self.lines(at: path + "/contents.txt")
    }

    /// A plugin's folder may be anywhere, and goes when the plugin does.
    package static func all() throws -> [Released] {
        let folders = try paths(under: "Tests/Cases", "Sources").filter { name(of: $0) == "released" }
        let all = try folders.flatMap { folder in
            let numbers = try FileManager.default.contentsOfDirectory(atPath: folder).sorted()
            guard !numbers.isEmpty else { throw Problem(description: "\(folder) is empty") }
            return try numbers.map { try Released(path: "\(folder)/\($0)") }
        }
        guard all.contains(where: { $0.owner == "core" }) else { throw Problem(description: "the core has no record") }
        return all
    }

    package static func all(of owner: String) throws -> [Released] {
        let found = try all().filter { $0.owner == owner }
        guard !found.isEmpty else { throw Problem(description: "\(owner) has no record") }
        return found
    }

    package static func all(with file: String) throws -> [Released] {
        let found = try all().filter { $0.contents.contains(file) }
        guard !found.isEmpty else { throw Problem(description: "no record has \(file)") }
        return found
    }

    package func lines(_ file: String) throws -> [String] { try Self.lines(at: "\(path)/\(file)") }

    package func entries(_ file: String) throws -> [ReleasedValue] { try lines(file).map(ReleasedValue.init(parsing:)) }

    /// A sandbox that has a copy of one of the record's folders as its home.
    package func sandbox(home: String?) throws -> Sandbox {
        let box = try Sandbox()
        guard let home else { return box }
        let files = contents.filter { $0.hasPrefix(home + "/") }
        try #require(!files.isEmpty, "\(path)/\(home) is empty")
        for file in files {
            let bytes = try Data(contentsOf: URL(fileURLWithPath: "\(path)/\(file)"))
            try box.write(String(file.dropFirst(home.count + 1)), bytes: Array(bytes))
        }
        return box
    }

    /// Every file and folder below these folders of the project.
    package static func paths(under folders: String...) throws -> [String] {
        try folders.flatMap { folder in
            let top = "\(projectRoot)/\(folder)"
            return try FileManager.default.subpathsOfDirectory(atPath: top).sorted().map { "\(top)/\($0)" }
        }
    }

    package static func name(of path: String) -> String { String(path.split(separator: "/").last ?? "") }

    package static func text(at path: String) throws -> String {
        try String(decoding: Data(contentsOf: URL(fileURLWithPath: path)), as: UTF8.self)
    }

    private static func lines(at path: String) throws -> [String] {
        let lines = try text(at: path).split(separator: "\n").map(String.init)
        guard !lines.isEmpty else { throw Problem(description: "\(path) is empty") }
        return lines
    }
}

/// JSON from a record, or from a program that is held against one.
package struct ReleasedValue: Sendable, CustomStringConvertible {
    package let json: JSON

    package init(_ json: JSON) { self.json = json }

    /// A line is the only public way to parse JSON.
    package init(parsing text: String) throws {
        json = try Line(parsing: #"{"topic":"value","data":{"value":\#(text)}}"#).data?["value"] ?? .null
    }

    package static func each(in output: String) throws -> [ReleasedValue] {
        try output.split(separator: "\n").map { try ReleasedValue(parsing: String($0)) }
    }

    package var description: String { json.description }
    package var text: String? { if case .string(let text) = json { text } else { nil } }
    package var number: Int? { if case .number(let number) = json { Int(number) } else { nil } }
    package var elements: [ReleasedValue] { if case .array(let all) = json { all.map(ReleasedValue.init) } else { [] } }
    package var texts: [String] { elements.compactMap(\.text) }
    package var keys: [String] { if case .object(let object) = json { object.keys } else { [] } }

    package subscript(key: String) -> ReleasedValue? {
        guard case .object(let object) = json else { return nil }
        return object[key].map(ReleasedValue.init)
    }

    /// The keys at every depth, with dots between them.
    package var keyPaths: [String] {
        elements.flatMap(\.keyPaths)
            + keys.flatMap { key in [key] + (self[key]?.keyPaths ?? []).map { "\(key).\($0)" } }
    }

    /// Where this is not what was released. An object may have gained keys, since that breaks no promise.
    package func differences(from released: ReleasedValue, at path: String = "") -> [String] {
        switch (json, released.json) {
        case (.object, .object):
            return released.keys.flatMap { key -> [String] in
                guard let own = self[key], let old = released[key] else { return ["\(path).\(key) is gone"] }
                return own.differences(from: old, at: "\(path).\(key)")
            }
        case (.array(let own), .array(let old)) where own.count == old.count:
            return own.indices.flatMap {
                ReleasedValue(own[$0]).differences(from: ReleasedValue(old[$0]), at: "\(path)[\($0)]")
            }
        default:
            return json == released.json ? [] : ["\(path) is \(self), and was \(released)"]
        }
    }
}
