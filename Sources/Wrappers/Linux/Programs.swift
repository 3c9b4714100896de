import Bus
import CLinux
import Glibc
import Text

/// Finding and starting other programs.
package enum Programs {
    package static var own: String { Files.resolved("/proc/self/exe") ?? "opp" }

    /// The files that are installed with the programs.
    package static var resources: String { own.parentPath + "/Opportunity_Resources.resources" }

    /// Beside this one, as in a build folder or libexec, or else on the PATH.
    package static func find(_ name: String) -> String? {
        let folders = [own.parentPath] + (Environment.value("PATH") ?? "").split(separator: ":").map(String.init)
        return folders.map { "\($0)/\(name)" }.first(where: isExecutable)
    }

    /// Like `find`, but its absence is a fault that names the Debian package which has it.
    package static func require(_ name: String, from package: String = "opportunity") throws -> String {
        guard let path = find(name) else {
            throw Fault(tr("\(name) is not installed; it is in the package \(package)"))
        }
        return path
    }

    package static func isExecutable(_ path: String) -> Bool { access(path, X_OK) == 0 && !Files.isFolder(path) }

    package static func replaceSelf(with path: String, _ arguments: [String]) throws -> Never {
        signal(SIGPIPE, SIG_DFL)
        _ = withCStrings([path] + arguments) { execv(path, $0) }
        throw failure(toRun: path, code: errno)
    }

    /// The system's words for a script with a bad first line point the wrong way.
    private static func failure(toRun path: String, code: Int32) -> Fault {
        guard code == ENOEXEC || (code == ENOENT && Files.exists(path)) else {
            return Fault(cannot: "run \(path)", code: code)
        }
        return Fault(
            tr(
                "cannot run \(path): its first line must name an interpreter that exists, as #!/bin/sh does, and its lines must not end as on Windows"
            ),
            cause: .system(errno: code))
    }

    /// A daemon gets no input, and a process group of its own so that Ctrl-C reaches only its supervisor.
    package static func start(
        _ path: String, _ arguments: [String], asDaemon: Bool, input: Descriptor? = nil, output: Descriptor? = nil,
        errors: Descriptor? = nil, variables: [String: String] = [:]
    ) throws -> pid_t {
        var attributes = posix_spawnattr_t()
        var actions = posix_spawn_file_actions_t()
        posix_spawnattr_init(&attributes)
        posix_spawn_file_actions_init(&actions)
        defer {
            posix_spawnattr_destroy(&attributes)
            posix_spawn_file_actions_destroy(&actions)
        }
        var none = sigset_t()
        var all = sigset_t()
        sigfillset(&all)
        posix_spawnattr_setsigmask(&attributes, &none)
        posix_spawnattr_setsigdefault(&attributes, &all)
        posix_spawnattr_setflags(
            &attributes, Int16(POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF | (asDaemon ? POSIX_SPAWN_SETPGROUP : 0)))
        if asDaemon { posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0) }
        if let input { posix_spawn_file_actions_adddup2(&actions, input.number, STDIN_FILENO) }
        if let output { posix_spawn_file_actions_adddup2(&actions, output.number, STDOUT_FILENO) }
        if let errors { posix_spawn_file_actions_adddup2(&actions, errors.number, STDERR_FILENO) }
        var id: pid_t = 0
        let environment = Environment.all.merging(variables) { _, added in added }.map { "\($0)=\($1)" }
        let code = withCStrings([path] + arguments) { words in
            // The bytes of a variable need not be UTF-8, so they are passed on untouched wherever that can be done.
            guard !variables.isEmpty else { return posix_spawn(&id, path, &actions, &attributes, words, environ) }
            return withCStrings(environment) { posix_spawn(&id, path, &actions, &attributes, words, $0) }
        }
        guard code == 0 else { throw failure(toRun: path, code: code) }
        return id
    }

    package static func pipe() throws -> (reader: Descriptor, writer: Descriptor) {
        var ends: [Int32] = [0, 0]
        try attempt("make a pipe") { pipe2(&ends, O_CLOEXEC) }
        return (Descriptor(owning: ends[0]), Descriptor(owning: ends[1]))
    }

    /// Starts a daemon, and gives the end at which its output can be read.
    package static func startReading(
        _ path: String, _ arguments: [String], input: String = "", errors: Descriptor? = nil,
        variables: [String: String] = [:]
    ) throws -> (pid_t, Descriptor) {
        let (reader, writer) = try pipe()
        return try (
            start(
                path, arguments, asDaemon: true, input: Files.inMemory(input), output: writer, errors: errors,
                variables: variables),
            reader
        )
    }

    /// Runs a program to its end. Nil if it succeeds, and else what it said on standard error.
    package static func complaint(of path: String, _ arguments: [String], input: String = "") throws -> String? {
        let errors = try Files.inMemory("")
        let id = try start(
            path, arguments, asDaemon: true, input: Files.inMemory(input),
            output: Files.open("/dev/null", flags: O_WRONLY), errors: errors)
        let ending = try wait(for: id)
        guard ending != .status(0) else { return nil }
        lseek(errors.number, 0, SEEK_SET)
        let text = try String(decoding: errors.read(named: path) ?? [], as: UTF8.self).trimmed
        return text.isEmpty ? "\(path.lastPathPart) \(ending)" : text
    }

    /// Runs a program to its end, or with `firstLineOnly` until it has printed a line, and returns what it printed.
    package static func output(of path: String, _ arguments: [String], input: String = "", firstLineOnly: Bool = false)
        throws -> [UInt8]
    {
        let (id, reader) = try startReading(path, arguments, input: input)
        var bytes: [UInt8] = []
        while let chunk = try reader.read(named: path) {
            bytes += chunk
            if firstLineOnly, chunk.contains(10) { return bytes }
        }
        let ending = try wait(for: id)
        guard ending == .status(0) else {
            throw Fault("\(path.lastPathPart) \(ending)")
        }
        return bytes
    }

    /// Starts a program that nobody is to wait for.
    package static func detach(_ command: [String]) throws {
        _ = try wait(
            for: start("/bin/sh", ["-c", "\"$@\" &", "sh"] + command, asDaemon: true, output: .standardError))
    }

    /// Under systemd, the command that runs this one in a unit of its own, and so outside the caller's sandbox.
    package static func unconfined(_ command: [String], flags: [String]) -> [String] {
        guard Environment.value("NOTIFY_SOCKET") != nil, let runner = find("systemd-run") else { return command }
        return [runner, "--user", "--quiet", "--collect"] + flags + ["--", command[0]]
            + command.dropFirst().map { $0.replacing("$", with: "$$") }
    }

    /// Does nothing where there is no desktop.
    package static func openInBrowser(_ address: String) {
        guard Environment.value("DISPLAY") ?? Environment.value("WAYLAND_DISPLAY") != nil, let opener = find("xdg-open")
        else { return }
        _ = try? start(opener, [address], asDaemon: true, output: .standardError)
    }

    package enum Ending: Equatable, CustomStringConvertible {
        case status(Int32)
        case signal(Int32)

        package var description: String {
            switch self {
            case .status(let code): "ended with status \(code)"
            case .signal(let number): "was ended by signal \(number)"
            }
        }
    }

    /// Blocks until a child has ended.
    package static func wait(for id: pid_t) throws -> Ending {
        var status: Int32 = 0
        try attempt("wait for a program") { waitpid(id, &status, 0) }
        return status & 0x7F == 0 ? .status(status >> 8 & 0xFF) : .signal(status & 0x7F)
    }

    private static func withCStrings<Result>(_ words: [String], _ body: ([UnsafeMutablePointer<CChar>?]) -> Result)
        -> Result
    {
        let copies = words.map { strdup($0) }
        defer { for copy in copies { free(copy) } }
        return body(copies + [nil])
    }
}
