import Bus
import Linux
import Text

/// A plugin's `plugin.json`: all that the core knows of it. docs/writing-plugins.md describes each key.
package struct Manifest: Sendable {
    /// A command that the plugin adds to `opp`.
    package struct Command: Sendable {
        package let name: String
        let about: String
        let program: String

        package var summary: String { translated(about) }
    }

    package static let fileName = "plugin.json"
    private static let maximumBytes = 1 << 18

    package let name: String
    package let folder: String
    /// Whether it comes with Opportunity. Its program then speaks to the bus and follows the settings by itself.
    package let isBundled: Bool
    private let about: String
    /// What runs for as long as the plugin is set up.
    package let program: String?
    /// The systemd unit that runs its program. Only a bundled plugin may name its own.
    package let unit: String
    /// The Debian package that has a bundled plugin's programs.
    package let package: String?
    /// The command that sets it up, where that takes more than one setting.
    package let setUpCommand: String?
    package private(set) var settings: [DeclaredSetting]
    package let topics: [DeclaredTopic]
    package let commands: [Command]
    package let channels: [DeclaredChannel]
    package let hosts: [String]
    /// Whether a bundled plugin's data folder holds what the user would miss, and so goes into a backup.
    package let storesUserData: Bool

    package init(folder: String, isBundled: Bool) throws {
        let path = "\(folder)/\(Self.fileName)"
        let text = try Files.text(at: path, limit: Self.maximumBytes)
        guard let json = try? JSON(parsing: text) else {
            throw Fault(
                tr("\(path): it is not valid JSON; look for a comment, or for a comma or a quote too many or too few"))
        }
        do {
            try self.init(JSONObject(json: json), folder: folder, isBundled: isBundled)
        } catch {
            throw Fault("\(path): \(error)")
        }
    }

    private init(_ data: JSONObject, folder: String, isBundled: Bool) throws {
        self.folder = folder
        self.isBundled = isBundled
        try data.refuseMisspellings(
            of: "name about program unit package set_up settings topics channels commands hosts user_data")
        name = try data.name()
        guard name == folder.lastPathPart else {
            throw Fault(tr("its name is \"\(name)\", so its folder must have that name too"))
        }
        about = try data.optional("about") ?? ""
        program = try data.optional("program")
        let ownUnit: String? = try data.optional("unit")
        unit = isBundled ? ownUnit ?? "opportunity-\(name).service" : "opportunity-plugin@\(name).service"
        package = try data.optional("package")
        setUpCommand = try data.optional("set_up")
        settings = try data.entries("settings", DeclaredSetting.init)
        topics = try data.entries("topics", DeclaredTopic.init)
        channels = try data.entries("channels", DeclaredChannel.init)
        commands = try data.entries("commands") { entry in
            try entry.refuseMisspellings(of: "name about program")
            let name = try entry.name()
            return try Command(
                name: name, about: entry.optional("about") ?? "", program: entry.optional("program") ?? "opp-" + name)
        }
        hosts = try data.optional("hosts") ?? []
        storesUserData = try data.optional("user_data") ?? false
        let checker = program.map { PluginProgram(name: $0, folder: isBundled ? nil : folder) }
        for index in settings.indices where settings[index].isChecked { settings[index].checker = checker }
    }

    package var summary: String { translated(about) }

    /// Where a program that the manifest names is. Nil if it is not there, or cannot be run.
    package func path(of program: String) -> String? {
        PluginProgram(name: program, folder: isBundled ? nil : folder).path
    }

    /// Like `path`, but throws a fault that says what to do.
    package func require(_ program: String) throws -> String {
        if let path = path(of: program) { return path }
        guard !isBundled else { return try Programs.require(program, from: package ?? "opportunity") }
        guard !program.contains(" ") else {
            throw Fault(tr("\"\(program)\" is not an executable file in \(folder); name one file, without arguments"))
        }
        throw Fault(
            tr("\(program) is not an executable file in \(folder); see that it is there, and run chmod +x on it"))
    }

    /// The path of the program that runs for as long as it is set up.
    package func requireProgram() throws -> String {
        guard let program else { throw Fault(tr("the plugin \"\(name)\" has no program to keep running")) }
        return try require(program)
    }

    package func path(of command: Command) -> String? { path(of: command.program) }
    package func require(_ command: Command) throws -> String { try require(command.program) }

    /// Every program that it names.
    package var programs: [String] {
        let senders = channels.compactMap { channel in
            if case .program(let program) = channel.route { program } else { nil }
        }
        return [program].compactMap { $0 } + commands.map(\.program) + senders
    }

    /// The core has the manifest of every bundled plugin, so that it can say which package to install.
    package var isInstalled: Bool { !isBundled || programs.allSatisfy { path(of: $0) != nil } }

    /// The keys of the settings that start it, as a list for people.
    package var activatingKeys: String { settings.filter(\.activates).map(\.key).joined(separator: ", ") }
}

/// A program that a manifest names.
struct PluginProgram: Sendable {
    let name: String
    /// The folder of a user's plugin. Nil for a bundled one, whose programs are beside the core's.
    let folder: String?

    var path: String? {
        guard let folder else { return Programs.find(name) }
        let own = name.hasPrefix("/") ? name : "\(folder)/\(name.trimmingPrefix("./"))"
        if Programs.isExecutable(own) { return own }
        return name.contains("/") ? nil : Programs.find(name)
    }
}

extension JSONObject {
    /// The `name` of a plugin, a command or a channel. It becomes part of topics, units and command lines.
    func name() throws -> String {
        let name: String = try required("name")
        guard name.isPlainName else {
            throw name.json.isNot(tr("a name of at most 64 small letters from a to z, digits, - and _"))
        }
        return name
    }

    /// A key that is not known may be a later version's, and is passed over. One that is nearly a known key is a mistake,
    /// which must not pass: a misspelt "secret" would have a password shown.
    func refuseMisspellings(of knownKeys: String) throws {
        let known = knownKeys.split(separator: " ").map(String.init)
        for key in keys where !known.contains(key) {
            let alike = known.filter { abs($0.count - key.count) <= 1 && self[$0] == nil }
            if let meant = key.closest(among: alike) {
                throw Fault(tr("there is no key \"\(key)\"; did you mean \"\(meant)\"?"))
            }
        }
    }

    /// Reads each object of a list. A fault says which one it is in.
    fileprivate func entries<Entry>(_ key: String, _ read: (JSONObject) throws -> Entry) throws -> [Entry] {
        try (optional(key, as: [JSON].self) ?? []).enumerated().map { index, entry in
            do {
                return try read(JSONObject(json: entry))
            } catch {
                throw Fault("\(key)[\(index)]: \(error)")
            }
        }
    }
}
