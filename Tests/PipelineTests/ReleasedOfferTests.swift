import Bus
import Foundation
import SharedChecks
import TestSupport
import Testing

/// The first promise: what was written against a release keeps working.
struct ReleasedOfferTests {
    @Test(arguments: try Released.all()) func theRecordIsComplete(release: Released) throws {
        for file in release.contents {
            #expect(FileManager.default.contents(atPath: "\(release.path)/\(file)")?.isEmpty == false, "\(file)")
        }
    }

    /// A record that was lost in a move would otherwise look like that of a plugin that was deleted.
    @Test(arguments: try Released.all(of: "core")) func eachPluginThatIsLeftHasItsRecord(core: Released) throws {
        let number = Released.name(of: core.path)
        let recorded = try Released.all().filter { Released.name(of: $0.path) == number }.flatMap {
            try $0.lines("units.txt")
        }
        let left = try Set(core.lines("plugin-units.txt")).intersection(fileNames())
        #expect(left.subtracting(recorded) == [])
    }

    @Test(arguments: try Released.all()) func eachProgramRuns(release: Released) throws {
        let box = try Sandbox()
        for program in try release.lines("programs.txt") {
            // The whole path keeps another program of that name on the machine from standing in.
            #expect(try box.run("\(Sandbox.programs)/\(program)", "--help").status == 0, "\(program)")
        }
    }

    /// A flag that takes a value is listed with "=" after it.
    @Test(arguments: try Released.all()) func eachCommandHasItsFlags(release: Released) throws {
        let box = try Sandbox()
        for line in try release.lines("commands.txt") {
            let words = line.split(separator: " ").map(String.init)
            let command = Array(words.prefix { !$0.hasPrefix("--") })
            let help = try box.start(command + ["--help"]).finish()
            let usage = help.output.prefix { $0 != "\n" }.split(separator: " ").map(String.init)
            #expect(help.status == 0 && usage.starts(with: ["Usage:"] + command), "\(command): \(help.errors)")
            let flags = help.output.matches(of: #/\n  (--[a-z0-9-]+)( \S)?/#).map { "\($0.1)\($0.2 == nil ? "" : "=")" }
            #expect(Set(words.dropFirst(command.count)).subtracting(flags) == [], "\(command)")
        }
    }

    @Test(arguments: try Released.all(with: "scenes/json-keys.jsonl"))
    func eachCommandsJSONHasItsKeys(release: Released) throws {
        #expect(try ReleasedScene.differences(in: "json-keys", of: release) == [])
    }

    @Test(arguments: try Released.all(of: "core")) func theLanguageIsUnderstood(release: Released) throws {
        #expect(try ReleasedScene.differences(in: "language", of: release) == [])
    }

    @Test(arguments: try Released.all(of: "core")) func eachCommandOnTheBusIsAnswered(release: Released) throws {
        #expect(try ReleasedScene.differences(in: "bus-commands", of: release) == [])
    }

    /// No program lists its topics, so the source is searched. What follows a capital letter is a name of the user's.
    @Test(arguments: try Released.all(with: "topics.txt")) func eachTopicIsInTheSource(release: Released) throws {
        let files = try Released.paths(under: "Sources").filter { $0.hasSuffix(".swift") }
        let literals = try Set(files.flatMap { try Released.text(at: $0).utf8.split(separator: 0x22).map(Array.init) })
        let topics = try release.lines("topics.txt")
        #expect(topics.filter { !literals.contains(Array($0.prefix { !$0.isUppercase }.utf8)) } == [])
    }

    @Test(arguments: try Released.all()) func eachUnitIsThere(release: Released) throws {
        #expect(try Set(release.lines("units.txt")).subtracting(fileNames()) == [])
    }

    @Test(arguments: try Released.all()) func eachPackageIsDescribed(release: Released) throws {
        let box = try Sandbox()
        let found = try box.run("grep", "-rhI", "^Package: ", projectRoot + "/deploy", projectRoot + "/Sources").output
        let packages = found.split(separator: "\n").map { String($0.dropFirst("Package: ".count)) }
        #expect(try Set(release.lines("packages.txt")).subtracting(packages) == [])
    }

    private func fileNames() throws -> [String] { try Released.paths(under: "deploy", "Sources").map(Released.name) }
}
