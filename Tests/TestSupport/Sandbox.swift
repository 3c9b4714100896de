import Bus
import Foundation
import Linux

/// The checkout.
package let projectRoot = URL(fileURLWithPath: #filePath).path.parentPath.parentPath.parentPath

/// Waits for a condition, never for a fixed time.
@discardableResult
package func eventually<Value>(_ what: @autoclosure () -> String, _ probe: () throws -> Value?) throws -> Value {
    let deadline = ContinuousClock.now + .seconds(60)
    while ContinuousClock.now < deadline {
        if let value = try probe(), value as? Bool != false { return value }
        usleep(10_000)
    }
    throw Fault("timed out waiting for \(what())")
}

/// A home folder of its own for the built programs. Whatever is started in it ends with it.
package final class Sandbox {
    package static let programs = (Files.resolved("/proc/self/exe") ?? "").parentPath

    package let home: String
    package var environment: [String: String]
    private var children: [Child] = []

    package init() throws {
        home = "/tmp/opp-test-" + Line.newID()
        try Files.makeFolder(home)
        environment = [
            "PATH": "\(Self.programs):/usr/bin:/bin", "HOME": home, "OPP_HOME": home, "TZ": "UTC",
            "OPP_WEATHER_URL": "http://127.0.0.1:9", "OPP_NOTIFIER_TO": "stdout",
            "DBUS_SESSION_BUS_ADDRESS": "unix:path=\(home)/no-session",
            "DBUS_SYSTEM_BUS_ADDRESS": "unix:path=\(home)/no-system",
        ]
    }

    deinit {
        for child in children.reversed() { child.stop(SIGKILL) }
        try? FileManager.default.removeItem(atPath: home)
    }

    package var bus: String { home + "/bus.sock" }

    @discardableResult
    package func write(_ name: String, _ text: String) throws -> String { try write(name, bytes: Array(text.utf8)) }

    @discardableResult
    package func write(_ name: String, bytes: [UInt8]) throws -> String {
        let path = "\(home)/\(name)"
        try Files.makeFolder(path.parentPath)
        try Data(bytes).write(to: URL(fileURLWithPath: path), options: .atomic)
        return path
    }

    package func read(_ name: String) -> String {
        (try? String(contentsOfFile: "\(home)/\(name)", encoding: .utf8)) ?? ""
    }

    @discardableResult
    package func start(_ words: String..., input: String = "") throws -> Child { try start(words, input: input) }

    package func start(_ words: [String], input: String = "") throws -> Child {
        let stem = try write("run/\(children.count)", input)
        let child = try Child(words, stem: stem, folder: home, environment: environment)
        children.append(child)
        return child
    }

    @discardableResult
    package func run(_ words: String..., input: String = "") throws -> Child { try start(words, input: input).finish() }

    @discardableResult
    package func shell(_ script: String) throws -> Child { try run("bash", "-o", "pipefail", "-ec", script) }

    /// Runs `opp`, and throws unless it succeeds.
    @discardableResult
    package func opp(_ words: String..., input: String = "") throws -> String {
        let child = try start(["opp"] + words, input: input).finish()
        guard child.status == 0 else { throw Fault("opp \(words): \(child.errors)") }
        return child.output
    }
}

/// A running program, with its output in files.
package final class Child {
    package let id: pid_t
    package private(set) var status: Int32?
    private let stem: String

    init(_ words: [String], stem: String, folder: String, environment: [String: String]) throws {
        self.stem = stem
        var attributes = posix_spawnattr_t()
        var actions = posix_spawn_file_actions_t()
        posix_spawnattr_init(&attributes)
        posix_spawn_file_actions_init(&actions)
        var none = sigset_t()
        var all = sigset_t()
        sigfillset(&all)
        posix_spawnattr_setsigmask(&attributes, &none)
        posix_spawnattr_setsigdefault(&attributes, &all)
        posix_spawnattr_setflags(
            &attributes, Int16(POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETPGROUP))
        posix_spawn_file_actions_addopen(&actions, 0, stem, O_RDONLY, 0)
        posix_spawn_file_actions_addopen(&actions, 1, stem + ".out", O_WRONLY | O_CREAT | O_APPEND, 0o600)
        posix_spawn_file_actions_addopen(&actions, 2, stem + ".err", O_WRONLY | O_CREAT | O_APPEND, 0o600)
        let arguments = (["env", "-iC", folder] + environment.map { "\($0)=\($1)" } + words).map { strdup($0) }
        defer {
            for argument in arguments { free(argument) }
            posix_spawn_file_actions_destroy(&actions)
        }
        var id: pid_t = 0
        let code = posix_spawn(&id, "/usr/bin/env", &actions, &attributes, arguments + [nil], [nil])
        guard code == 0 else { throw Fault(cannot: "run \(words)", code: code) }
        self.id = id
    }

    package var output: String { text(".out") }
    package var errors: String { text(".err") }
    package var lines: [Line] { output.lines.compactMap { try? Line(parsing: String($0)) } }
    package var alerts: [Alert] { lines.alerts }

    package var isRunning: Bool {
        var raw: Int32 = 0
        if status == nil, waitpid(id, &raw, WNOHANG) == id { status = raw & 0x7F == 0 ? raw >> 8 : 128 + raw & 0x7F }
        return status == nil
    }

    @discardableResult
    package func finish() throws -> Child {
        try eventually("a program to end: \(errors)") { !isRunning }
        return self
    }

    package func stop(_ signal: Int32 = SIGTERM) {
        guard isRunning else { return }
        kill(-id, signal)
        _ = try? finish()
    }

    private func text(_ suffix: String) -> String {
        String(decoding: FileManager.default.contents(atPath: stem + suffix) ?? Data(), as: UTF8.self)
    }
}

extension [Line] {
    package var alerts: [Alert] { filter { $0.topic == Topic.alert }.compactMap { try? Alert(data: $0.data ?? [:]) } }
}

extension String {
    package var jsonObjects: [JSONObject] { lines.compactMap { try? JSONObject(json: JSON(parsing: String($0))) } }
}
