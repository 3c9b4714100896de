import Bus
import ICalendar
import Linux
import Text

/// A vdir, as vdirsyncer and todoman keep it: a folder with a file for each task, or a folder of such folders.
struct FolderStore: TaskStore {
    let path: String

    private func files(in folder: String) throws -> [String] {
        try Files.names(in: folder).filter { $0.lowercased().hasSuffix(".ics") }.map { folder + $0 }
    }

    func lists() throws -> [TaskList] {
        let root = path.hasSuffix("/") ? path : path + "/"
        let inner = try Files.names(in: root).map { root + $0 + "/" }.filter(Files.isFolder)
        return try ((inner.isEmpty || !files(in: root).isEmpty ? [root] : []) + inner).map { folder in
            let name = try Files.textIfPresent(at: folder + "displayname", limit: 10_000)?.trimmed ?? ""
            return TaskList(address: folder, name: name.isEmpty ? String(folder.dropLast()).lastPathPart : name)
        }
    }

    private func read(_ address: String) -> StoredTask? {
        guard let bytes = try? Files.bytes(at: address, limit: ICalendar.maximumBytes) else { return nil }
        let text = ToDo.text(of: bytes)
        return StoredTask(address: address, version: text.fingerprint, text: text)
    }

    func versions(in list: TaskList) throws -> [String: String] {
        try Dictionary(uniqueKeysWithValues: files(in: list.address).map { ($0, read($0)?.version ?? "") })
    }

    func fetch(_ addresses: [String], in list: TaskList) -> [StoredTask] { addresses.compactMap(read) }

    func write(_ text: String, to address: String, replacing version: String?) throws -> Bool {
        guard read(address)?.version == version else { return false }
        do { try Files.replace(address, with: text) } catch { throw Refusal(description: "\(error)") }
        return true
    }

    func remove(_ address: String, version: String) throws -> Bool {
        guard read(address)?.version == version else { return false }
        Files.remove(address)
        guard !Files.exists(address) else { throw Refusal(description: tr("cannot remove \(address)")) }
        return true
    }
}
