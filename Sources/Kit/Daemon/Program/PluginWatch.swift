import EventLoop
import Settings

/// Calls a handler when the settings change, or when a plugin of the user's is added, changed or removed.
package final class PluginWatch {
    private let paths: Paths
    private let others: [String]
    private let loop: EventLoop
    private let handler: () throws -> Void
    private var watch: PathWatch?

    package init(
        _ paths: Paths, alsoWatching others: [String] = [], on loop: EventLoop, _ handler: @escaping () throws -> Void
    ) throws {
        self.paths = paths
        self.others = others
        self.loop = loop
        self.handler = handler
        try arm()
    }

    /// A new plugin's folder must be watched in its turn, since its manifest is written after it is made.
    private func arm() throws {
        let folders = Plugins.folders(in: paths.plugins)

        watch = try PathWatch(paths.settingsFiles + others + [paths.plugins] + folders, on: loop) { [unowned self] in
            // The old watch is still inside this handler when the new one takes its place.
            try withExtendedLifetime(watch) {
                try arm()
                try handler()
            }
        }

    }
}
