import Bus
import Client
import Linux
import Settings
import Store
import Text

/// Puts a backup's settings and files in place. Nothing that it replaces is lost.
struct Restore {
    /// The core's secrets, each with the settings that name the server which gets it.
    private static let coreSignIns = [
        Setting.weatherKey.key: [Setting.weatherURL.key, Setting.townsURL.key, Setting.weatherProvider.key],
        Setting.ntfyToken.key: [Setting.ntfy.key],
        Setting.googleSecret.key: [Setting.googleURL.key, Setting.googleClient.key],
    ]

    private let backup: Backup
    private let session: Session
    /// The files that were replaced, under their new names.
    private(set) var kept: [String] = []
    /// What was not brought back, and why.
    private(set) var notes: [String] = []

    init(_ backup: Backup, in session: Session) {
        self.backup = backup
        self.session = session
    }

    /// The files come before the settings, since a setting can start a plugin.
    mutating func run() throws {
        try restoreOwnFiles()
        try restorePluginData()
        try restoreSettings()
    }

    private mutating func restoreOwnFiles() throws {
        for file in backup.userFiles where file.area == .config {
            let path = file.location(in: session.paths)
            guard !file.isSame(as: path) else { continue }
            if Files.exists(path) {
                // It goes to a folder of its own, where it is not taken for another sensor or catalogue.
                let aside = "\(session.paths.configFolder)/before-\(session.now.compact)/\(file.path)"
                try Files.makeFolder(aside.parentPath)
                try Files.move(path, to: aside)
                kept.append(aside)
            }
            try file.write(to: path)
        }
    }

    /// A plugin that has data may be running on it, and going back could have it send a message again.
    private mutating func restorePluginData() throws {
        let byOwner = Dictionary(grouping: backup.userFiles.filter { $0.area == .data }, by: \.owner)
        for (owner, files) in byOwner.sorted(by: { $0.key < $1.key }) {
            let folder = "\(session.paths.dataFolder)/\(owner)"
            if ((try? Files.names(in: folder, withHidden: true)) ?? []).isEmpty {
                for file in files { try file.write(to: file.location(in: session.paths)) }
            } else if !files.allSatisfy({ $0.isSame(as: $0.location(in: session.paths)) }) {
                notes.append(tr("\(folder) stays as it is. To get the backup's, move it away and restore again."))
            }
        }
    }

    private mutating func restoreSettings() throws {
        let present = try session.paths.settingsFiles.map(ConfigFile.init(path:))
        var wanted = present.map { file in
            backup.files[file.path.lastPathPart].map { ConfigFile(path: file.path, text: $0) } ?? file
        }
        let saved = backup.files.values.map { ConfigFile(path: "", text: $0) }
        let declared = Plugins(session.paths).all.flatMap(\.settings).filter { !$0.sentTo.isEmpty }
        var staying: [String] = []
        // A secret that the backup does not replace stays, and must not be sent to the backup's server.
        for (secret, addresses) in Self.coreSignIns.map({ ($0, $1) }) + declared.map({ ($0.key, $0.sentTo) }) {
            guard present.contains(where: { $0.entry(secret) != nil }), saved.allSatisfy({ $0.entry(secret) == nil })
            else { continue }
            for key in [secret] + addresses {
                for index in wanted.indices where wanted[index].entry(key)?.value != present[index].entry(key)?.value {
                    wanted[index].set(key, to: present[index].entry(key)?.value)
                    staying.append(key)
                }
            }
        }
        if !staying.isEmpty {
            let keys = Set(staying).sorted().joined(separator: ", ")
            notes.append(
                tr("These stay as they are, since they belong to a sign-in that the backup does not have: \(keys)"))
        }
        for (old, new) in zip(present, wanted) where old.text != new.text {
            if Files.exists(old.path) {
                kept.append("\(old.path).before-\(session.now.compact)")
                try Files.replace(kept[kept.count - 1], with: old.text)
            }
            try new.save()
        }
    }
}
