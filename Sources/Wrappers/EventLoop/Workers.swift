import Bus
import Dispatch
import Synchronization

/// Runs work that blocks on other threads, and hands each result back to the loop.
package final class Workers {
    private final class ResultQueue: Sendable {
        let results = Mutex<[(number: Int, value: any Sendable)]>([])
    }

    private let finished = ResultQueue()
    private let bell: Descriptor
    private let queues: [DispatchQueue]
    private var loads: [Int]
    private var waiting: [Int: (queue: Int, finish: (any Sendable) -> Void)] = [:]
    private var count = 0
    private var watch: Watch?

    package init(count: Int, on loop: EventLoop) throws {
        queues = (0..<count).map { DispatchQueue(label: "worker \($0)") }
        loads = Array(repeating: 0, count: count)
        let ear: Descriptor
        (ear, bell) = try UnixSocket.pair()
        watch = try Watch(ear, for: .readable, on: loop) { [unowned self] _ in
            _ = try ear.read(named: "the workers")
            for (number, value) in finished.results.withLock({ exchange(&$0, with: []) }) {
                guard let (queue, finish) = waiting.removeValue(forKey: number) else { continue }
                loads[queue] -= 1
                finish(value)
            }
        }
    }

    /// How much work has not been handed back yet.
    package var backlog: Int { waiting.count }

    package func run<Value: Sendable>(_ work: @escaping @Sendable () -> Value, then finish: @escaping (Value) -> Void) {
        let queue = loads.indices.min { loads[$0] < loads[$1] } ?? 0
        count = count + 1
        loads[queue] = loads[queue] + 1
        waiting[count] = (queue, { if let value = $0 as? Value { finish(value) } })
        queues[queue].async { [finished, bell, number = count] in
            let value = work()
            finished.results.withLock { $0.append((number, value)) }
            try? bell.write([1], named: "the loop")
        }
    }
}
