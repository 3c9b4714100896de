import Bus

/// A failed fetch, with the least time that the other side wants left before the next.
package struct RetryableError: Error, CustomStringConvertible {
    package let description: String
    package let wait: Span

    package init(_ description: String, wait: Span = .zero) {
        self.description = description
        self.wait = wait
    }
}

extension Status {
    package init(_ state: State, _ detail: String, retryIn wait: Duration) {
        self.init(state, detail, retryAt: Timestamp.now.instant + .seconds(Int(wait.components.seconds)))
    }
}
