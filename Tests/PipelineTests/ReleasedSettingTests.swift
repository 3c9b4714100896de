import Bus
import Foundation
import SharedChecks
import TestSupport
import Testing

/// Each setting of a release can still be given in each way, and its files are still read.
struct ReleasedSettingTests {
    @Test(arguments: try Released.all(with: "settings.jsonl")) func theStoredFilesAreRead(release: Released) throws {
        let values = try values(in: sandbox(release, home: "settings"))
        for setting in try release.entries("settings.jsonl") {
            #expect(try values[key(of: setting)] == setting["shown"]?.json, "\(setting)")
        }
    }

    @Test(arguments: try Released.all(with: "settings.jsonl"))
    func eachHasItsDefaultAndCanBeSet(release: Released) throws {
        let box = try sandbox(release)
        let settings = try release.entries("settings.jsonl")
        let defaults = try values(in: box)
        for setting in settings {
            #expect(try defaults[key(of: setting)] ?? .null == setting["default"]?.json, "\(setting)")
            try box.opp("config", "set", key(of: setting), #require(setting["example"]?.text))
        }
        let values = try values(in: box)
        for setting in settings { #expect(try values[key(of: setting)] == setting["shown"]?.json, "\(setting)") }
    }

    @Test(arguments: try Released.all(with: "settings.jsonl")) func eachVariableIsFollowed(release: Released) throws {
        let box = try sandbox(release)
        let settings = try release.entries("settings.jsonl").filter { $0["variable"]?.text != nil }
        try #require(!settings.isEmpty)
        for setting in settings { box.environment[setting["variable"]?.text ?? ""] = setting["example"]?.text }
        let listed = try values(in: box)
        for setting in settings {
            let key = try key(of: setting)
            // A key with a name of the user's in it is listed only if a file has it.
            let value =
                try listed[key] ?? ReleasedValue(parsing: box.opp("config", "get", key, "--json"))["value"]?.json
            #expect(value == setting["shown"]?.json, "\(setting)")
        }
    }

    /// Only `opp config` is run here, so nothing is fetched or shown for the lack of the sandbox's own settings.
    private func sandbox(_ release: Released, home: String? = nil) throws -> Sandbox {
        let box = try release.sandbox(home: home)
        box.environment = box.environment.filter { !$0.key.hasPrefix("OPP_") || $0.key == "OPP_HOME" }
        return box
    }

    private func key(of setting: ReleasedValue) throws -> String { try #require(setting["key"]?.text) }

    private func values(in box: Sandbox) throws -> [String: JSON] {
        var values: [String: JSON] = [:]
        for row in try ReleasedValue.each(in: box.opp("config", "list", "--json")) {
            values[try key(of: row)] = row["value"]?.json
        }
        return values
    }
}
