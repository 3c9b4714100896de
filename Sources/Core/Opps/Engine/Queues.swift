import Bus

/// The Opps to judge at the next chance.
struct StaleSet: Sendable {
    private var members: [Int] = []
    private var isMember: [Bool]

    /// All of them, to begin with.
    init(count: Int = 0) {
        members = Array(0..<count)
        isMember = Array(repeating: true, count: count)
    }

    var isEmpty: Bool { members.isEmpty }

    /// Takes in a new Opp after the others.
    mutating func append() {
        members.append(isMember.count)
        isMember.append(true)
    }

    mutating func add(_ index: Int) {
        guard !isMember[index] else { return }
        isMember[index] = true
        members.append(index)
    }

    mutating func add(_ indices: [Int]) {
        for index in indices { add(index) }
    }

    mutating func takeAll() -> [Int] {
        defer { members = [] }
        for index in members { isMember[index] = false }
        return members
    }
}

/// When each Opp must be looked at again, as a heap. An entry that has been superseded is dropped when it comes up.
struct WakeQueue: Sendable {
    private var times: [Instant]
    private var heap: [(time: Instant, index: Int)] = []

    init(count: Int = 0) { times = Array(repeating: .never, count: count) }

    var earliest: Instant { heap.first?.time ?? .never }

    /// Takes in a new Opp after the others.
    mutating func append() { times.append(.never) }

    mutating func set(_ index: Int, to time: Instant) {
        guard times[index] != time else { return }
        times[index] = time
        if heap.count > 2 * times.count + 16 {
            heap = times.enumerated().filter { $1 != .never }.map { ($1, $0) }.sorted { $0.0 < $1.0 }
        } else if time != .never {
            heap.append((time, index))
            var child = heap.count - 1
            while child > 0, heap[child].time < heap[(child - 1) / 2].time {
                heap.swapAt(child, (child - 1) / 2)
                child = (child - 1) / 2
            }
        }
        while let top = heap.first, times[top.index] != top.time { removeTop() }
    }

    mutating func takeDue(at now: Instant) -> Int? {
        guard let top = heap.first, top.time <= now else { return nil }
        set(top.index, to: .never)
        return top.index
    }

    private mutating func removeTop() {
        heap.swapAt(0, heap.count - 1)
        heap.removeLast()
        var parent = 0
        while 2 * parent + 1 < heap.count {
            var child = 2 * parent + 1
            if child + 1 < heap.count, heap[child + 1].time < heap[child].time { child += 1 }
            guard heap[child].time < heap[parent].time else { return }
            heap.swapAt(child, parent)
            parent = child
        }
    }
}
