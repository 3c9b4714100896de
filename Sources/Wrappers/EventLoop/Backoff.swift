/// Waits that double from `first` up to `longest`.
package struct Backoff {
    private let first: Duration
    private let longest: Duration
    private var last: Duration?

    package init(from first: Duration, to longest: Duration) {
        self.first = first
        self.longest = longest
    }

    package mutating func next() -> Duration {
        let wait = last.map { min($0 * 2, longest) } ?? first
        last = wait
        return wait
    }

    package mutating func reset() { last = nil }
}
