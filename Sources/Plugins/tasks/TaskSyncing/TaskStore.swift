/// One list of tasks.
struct TaskList: Hashable {
    /// A URL or a path, which ends with a slash.
    let address: String
    let name: String
}

/// A task's file as a store has it.
struct StoredTask {
    let address: String
    /// It changes whenever the file does.
    let version: String
    let text: String
}

/// A server or a folder. A write that is refused because the file has changed meanwhile returns false.
protocol TaskStore {
    func lists() throws -> [TaskList]
    /// The version of each file that has a task, by its address.
    func versions(in list: TaskList) throws -> [String: String]
    /// One that cannot be had is left out.
    func fetch(_ addresses: [String], in list: TaskList) throws -> [StoredTask]
    /// With no version, there must be no such file yet.
    func write(_ text: String, to address: String, replacing version: String?) throws -> Bool
    func remove(_ address: String, version: String) throws -> Bool
}

/// A store will not take one change, though it works otherwise.
struct Refusal: Error, CustomStringConvertible {
    let description: String
}
