import Bus
import EventLoop
import SQLite

/// Gives the writes that arrive together one commit, since waiting for the disk costs more than they do.
/// None is answered before that commit, and no other request runs while it is open.
final class GroupCommit<Value> {
    typealias Outcome = Result<Value, any Error>

    private let database: Database
    private let loop: EventLoop
    private var queued: [(write: () throws -> Value, done: (Outcome) -> Void)] = []
    private lazy var timer = Timer(on: loop) { [unowned self] in commit() }

    init(to database: Database, on loop: EventLoop) {
        self.database = database
        self.loop = loop
    }

    /// A refusal undoes its own write. Any other error undoes the whole group's, and is the outcome of each.
    func add(_ write: @escaping () throws -> Value, then done: @escaping (Outcome) -> Void) {
        if queued.isEmpty { timer.set(after: .zero) }
        queued.append((write, done))
    }

    private func commit() {
        let group = queued
        queued = []
        let outcomes = Result { try database.transaction(writing: true) { try group.map { try attempt($0.write) } } }
        for (index, member) in group.enumerated() { member.done(outcomes.flatMap { $0[index] }) }
    }

    private func attempt(_ write: () throws -> Value) throws -> Outcome {
        try database.run("SAVEPOINT member")
        let outcome: Outcome
        do { outcome = try .success(write()) } catch let refusal as Refusal {
            try database.run("ROLLBACK TO member")
            outcome = .failure(refusal)
        }
        try database.run("RELEASE member")
        return outcome
    }
}
