import Bus
import Linux
import Text

/// The plugins that there are: the bundled ones, and those in the user's own folder.
package struct Plugins: Sendable {
    /// The names under which the core's processes report, and the first segments of its topics.
    private static let reservedNames = [
        "hub", "evaluator", "notifier", "weather", "forecast", "calendar", "location", "pomodoro", "status", "demand",
        "alert", "tick", "do", "reply", "bus",
    ]
    package static let bundledFolder = Programs.resources + "/Plugins"
    private static let bundledOutcomes = folders(in: bundledFolder).map { folder in
        Result { try Manifest(folder: folder, isBundled: true) }
    }

    package static var bundled: [Manifest] { bundledOutcomes.compactMap { try? $0.get() } }

    /// By name. A user's plugin takes the place of a bundled one with its name, so that a new release cannot displace it.
    package private(set) var all: [Manifest] = []
    /// Why a folder is left out, a line for each.
    package private(set) var problems: [String] = []

    package init(_ paths: Paths) {
        let own = Self.folders(in: paths.plugins).map { folder in Result { try Self.usersManifest(in: folder) } }
        var byName: [String: Manifest] = [:]
        for outcome in Self.bundledOutcomes + own {
            do {
                let manifest = try outcome.get()
                byName[manifest.name] = manifest
            } catch {
                problems.append("\(error)")
            }
        }
        all = byName.values.sorted { $0.name < $1.name }
    }

    private static func usersManifest(in folder: String) throws -> Manifest {
        let manifest = try Manifest(folder: folder, isBundled: false)
        guard !reservedNames.contains(manifest.name) else {
            throw Fault(tr("\(folder): the name \"\(manifest.name)\" is the core's own; choose another"))
        }
        return manifest
    }

    /// The folder of each plugin, without reading its manifest.
    static func folders(for paths: Paths) -> [String] { folders(in: bundledFolder) + folders(in: paths.plugins) }

    /// Most users have no folder of plugins.
    package static func folders(in parent: String) -> [String] {
        ((try? Files.names(in: parent)) ?? []).map { "\(parent)/\($0)" }.filter(Files.isFolder)
    }

    package subscript(name: String) -> Manifest? { all.first { $0.name == name } }

    /// Throws a fault that says what there is, or why that folder is left out.
    package func require(_ name: String) throws -> Manifest {
        if let manifest = self[name] { return manifest }
        if let problem = problems.first(where: { $0.contains("/\(name)/") || $0.contains("/\(name):") }) {
            throw Fault(problem)
        }
        throw Fault(tr("there is no plugin \"\(name)\"\(name.hint(among: all.map(\.name)))"))
    }

    package var commands: [(command: Manifest.Command, plugin: Manifest)] {
        all.flatMap { plugin in plugin.commands.map { ($0, plugin) } }
    }

    package var channels: [(channel: DeclaredChannel, plugin: Manifest)] {
        all.flatMap { plugin in plugin.channels.map { ($0, plugin) } }
    }

    package func channel(named name: String) -> (channel: DeclaredChannel, plugin: Manifest)? {
        channels.first { $0.channel.name == name }
    }

    package func publisher(of topic: String) -> Manifest? {
        all.first { $0.topics.contains { $0.covers(topic) } }
    }
}
