import Bus
import Foundation
import Synchronization
import TestSupport
import Testing

/// Steps that a release took on a copy of its own files, to be taken again by the present programs.
package final class ReleasedScene {
    package let box: Sandbox
    package let steps: [ReleasedValue]
    private let server: WebServer
    private let clock: FileHandle

    /// The file's first line says which files the scene starts from, in which environment, and at what time.
    package init(_ file: String, of release: Released) throws {
        let entries = try release.entries(file)
        let setting = entries[0]
        steps = Array(entries.dropFirst())
        try #require(!steps.isEmpty, "\(file) has no steps")
        box = try release.sandbox(home: setting["home"]?.text)
        server = try WebServer { _ in .init("", status: 404) }

        let source = try #require(try Released.paths(under: "Tests").first { Released.name(of: $0) == "set_clock.c" })
        let compiler = try box.run("cc", "-shared", "-fPIC", "-o", "clock.so", source)
        try #require(compiler.status == 0, "\(compiler.errors)")
        let clockPath = try box.write("clock", "")
        clock = try FileHandle(forWritingTo: URL(fileURLWithPath: clockPath))
        try setClock(to: #require(setting["clock"]?.number))
        box.environment["LD_PRELOAD"] = box.home + "/clock.so"
        box.environment["CLOCK_FILE"] = clockPath
        for key in setting["environment"]?.keys ?? [] {
            box.environment[key] = setting["environment"]?[key]?.text.map(filled)
        }
    }

    /// Takes every step, and returns how the outcome differs from the release's.
    package static func differences(in name: String, of release: Released) throws -> [String] {
        let scene = try ReleasedScene("scenes/\(name).jsonl", of: release)
        return try scene.steps.flatMap(scene.take)
    }

    /// How a program's output differs from the text, the values or the keys that a step expects.
    package static func differences(of output: String, from step: ReleasedValue) throws -> [String] {
        if let text = step["text"]?.text { return output == text ? [] : ["it printed\n\(output)\nand not\n\(text)"] }
        let printed = try ReleasedValue(.array(ReleasedValue.each(in: output).map(\.json)))
        if let values = step["values"] { return printed.differences(from: values) }
        let keys = step["keys"]?.texts ?? []
        try #require(!keys.isEmpty, "\(step) expects nothing")
        return Set(keys).subtracting(printed.keyPaths).sorted().map { "the key \($0) is gone" }
    }

    private func take(_ step: ReleasedValue) throws -> [String] {
        if let words = step["run"]?.texts {
            return try run(words, step).map { "\(words.joined(separator: " ")): \($0)" }
        }
        if let words = step["start"]?.texts {
            return try start(words, step).map { "\(words.joined(separator: " ")): \($0)" }
        }
        if let programs = step["pipeline"]?.texts {
            try box.startHub()
            for program in programs { try box.startOnBus(program) }
        } else {
            try setClock(to: #require(step["clock"]?.number, "\(step) is no step"))
        }
        return []
    }

    private func run(_ words: [String], _ step: ReleasedValue) throws -> [String] {
        let exchanges = step["exchanges"]?.elements ?? []
        // A running sensor may ask later than it did when it was recorded, so a step without replies keeps the last ones.
        if !exchanges.isEmpty {
            let timesAsked = Mutex<[String: Int]>([:])
            server.answer { request in
                let name = "\(request.method) \(request.target)"
                let replies = exchanges.filter { $0["request"]?.text == name }
                let turn = timesAsked.withLock { counts in
                    counts[name, default: 0] += 1
                    return counts[name, default: 0]
                }
                // A request gets its replies in their order, and then the last one again.
                let exchange = replies.prefix(turn).last
                return .init(exchange?["reply"]?.text ?? "", status: exchange?["status"]?.number ?? 404)
            }
        }
        let earlier = server.requests.count
        let child = try box.start(words.map(filled), input: step["input"]?.text ?? "").finish()
        guard child.status.map(Int.init) == step["status"]?.number else {
            return ["it ended with \(child.status ?? -1): \(child.errors)"]
        }
        let requests = server.requests.dropFirst(earlier)
        let unsent = try exchanges.flatMap { exchange -> [String] in
            guard let sent = exchange["sent"], let name = exchange["request"]?.text else { return [] }
            guard let request = requests.first(where: { "\($0.method) \($0.target)" == name }) else {
                return ["it did not \(name)"]
            }
            return try ReleasedValue(parsing: request.body).differences(from: sent, at: name)
        }
        return try unsent + Self.differences(of: child.output, from: step)
    }

    private func start(_ words: [String], _ step: ReleasedValue) throws -> [String] {
        let topic = try #require(step["topic"]?.text)
        let child = try box.start(words)
        let line = try eventually("\(topic) from \(words): \(child.errors)") { child.lines.first { $0.topic == topic } }
        guard let file = step["into"]?.text else {
            return try ReleasedValue(line.data.map(JSON.object) ?? .null).differences(from: #require(step["data"]))
        }
        try box.write(file, "\(line)\n")
        return []
    }

    /// The programs have the file mapped, so it is written in place.
    private func setClock(to seconds: Int) throws {
        try clock.seek(toOffset: 0)
        try clock.write(contentsOf: withUnsafeBytes(of: Int64(seconds)) { Data($0) })
    }

    private func filled(_ text: String) -> String { text.replacingOccurrences(of: "$SERVER", with: server.url) }
}
