import Bus
import ICalendar
import Opps
import Text
import Zones

/// All the tasks that a store has now. Only those that have changed are fetched.
struct Listing {
    struct Entry {
        let stored: StoredTask
        let list: TaskList
        let toDo: ToDo
    }

    let lists: [TaskList]
    /// By the key of each one's Opp.
    private(set) var entries: [String: Entry] = [:]
    /// Every file's, also of those that cannot be read.
    private(set) var addresses: Set<String> = []
    /// The addresses of the lists that have any file.
    private(set) var filledLists: Set<String> = []
    private(set) var problems: [String] = []

    init(of store: any TaskStore, knowing links: [String: TaskLink], in zone: Zone) throws {
        let known = Dictionary(links.values.map { ($0.address, $0) }) { first, _ in first }
        lists = try store.lists()
        for list in lists {
            let versions = try store.versions(in: list)
            let same = versions.compactMap { address, version in
                known[address].flatMap {
                    $0.version == version ? StoredTask(address: address, version: version, text: $0.text) : nil
                }
            }
            let wanted = Set(versions.keys).subtracting(same.map(\.address)).sorted()
            let fetched = try store.fetch(wanted, in: list)
            if fetched.count < wanted.count { problems.append(tr("\(list.name): some tasks cannot be fetched")) }
            for stored in (same + fetched).sorted(by: { $0.address < $1.address }) { add(stored, in: list, zone: zone) }
            addresses.formUnion(versions.keys)
            if !versions.isEmpty { filledLists.insert(list.address) }
        }
    }

    private mutating func add(_ stored: StoredTask, in list: TaskList, zone: Zone) {
        do {
            let all = try ToDo.all(in: Array(stored.text.utf8), zone: zone)
            guard let toDo = all.first else { return }
            guard all.count == 1, let uid = toDo.uid else { throw Fault(tr("a file must have one task, with a UID")) }
            let key = TaskKey.key(forUID: uid)
            entries[key] = entries[key] ?? Entry(stored: stored, list: list, toDo: toDo)
        } catch {
            problems.append(tr("\(stored.address.lastPathPart) is left as it is: \(error)"))
        }
    }
}
