import Bus
import Client
import Linux
import Settings
import Text

/// A CalDAV account or a folder that the user has connected.
package struct TaskSource: Sendable, Equatable {
    private static let keyPrefix = "tasks."

    package let name: String
    /// A path, or a URL with the password in it.
    let address: String

    package static func all(in config: Config) throws -> [TaskSource] {
        try config.values(under: keyPrefix) { $0 }.map { TaskSource(name: $0.name, address: $0.value) }
    }

    package static func named(_ name: String, in config: Config) throws -> TaskSource {
        let all = try all(in: config)
        guard let source = all.first(where: { $0.name.folded == name.folded }) else {
            throw Fault(tr("no source of tasks is called \"\(name)\"\(name.hint(among: all.map(\.name)))"))
        }
        return source
    }

    /// `password` is asked for only if it is needed.
    package init(name: String, at typed: String, user: String?, password: () throws -> String) throws {
        guard name.isPlainName, name.count <= 64 else { throw Fault(tr("its name may have letters, digits, - and _")) }
        guard !typed.contains(where: \.isNewline) else { throw Fault(tr("the source has a line break")) }
        self.name = name
        if typed.urlScheme == nil, user == nil {
            address = Environment.absolute(typed)
            guard Files.isFolder(address) else {
                throw Fault(tr("\(address) is no folder; a server needs its address and a user name"))
            }
            return
        }
        guard ["http", "https", "caldav", "caldavs", nil].contains(typed.urlScheme) else {
            throw Fault(tr("a server's address begins with https://"))
        }
        let given = typed.urlCredentials
        guard let user = user ?? given?.user else { throw Fault(tr("a server needs a user name")) }
        address = try CalendarEntry.calDAV(at: typed, user: user) {
            try given.flatMap { $0.password.isEmpty ? nil : $0.password } ?? password()
        }
    }

    private init(name: String, address: String) {
        self.name = name
        self.address = address
    }

    /// Nil for a server.
    package var folder: String? { address.urlScheme == nil ? address : nil }

    /// Without the password.
    package var shownAddress: String { folder ?? address.urlHost }

    package var data: JSONObject { JSONObject(["name": name, "source": shownAddress]) }

    /// It stays the same when the password changes.
    func linkFile(in paths: Paths) -> LinkFile {
        let place = folder ?? "\(address.urlCredentials?.user ?? "") \(address.withoutCredentials)"
        return LinkFile(path: "\(paths.folder(of: "tasks"))/\(place.fingerprint).json")
    }

    func makeStore(_ config: Config) throws -> any TaskStore {
        try folder.map(FolderStore.init) ?? ServerStore(address: address, timeout: config.value(.httpTimeout))
    }

    /// It is kept only if its lists can be read. Giving a name again is how its password is changed.
    package func connect(in session: Session) throws {
        let config = try session.config()
        if let old = try? Self.named(name, in: config),
            old.linkFile(in: session.paths).path != linkFile(in: session.paths).path
        {
            throw Fault(
                tr("there is already a source of tasks called \"\(name)\"; remove it first, or choose another name"))
        }
        _ = try makeStore(config).lists()
        try session.change(Self.keyPrefix + name, to: address, isSecret: true)
    }

    /// Its tasks stay on both sides.
    package func disconnect(in session: Session) throws {
        try session.change(Self.keyPrefix + name, to: nil, isSecret: true)
        Files.remove(linkFile(in: session.paths).path)
    }
}
