import Bus
import CLinux
import EventLoop

/// Gives the free part of the heap back to the system once a burst of work is over.
package final class HeapTrimmer {
    /// Frees the process's own caches first.
    package var prepare: () -> Void = {}
    private let loop: EventLoop
    private lazy var timer = Timer(on: loop) { [unowned self] in
        prepare()
        Self.now()
    }

    package init(on loop: EventLoop) { self.loop = loop }

    package static func now() {
        JSON.releaseBuffers()
        malloc_trim(0)
    }

    package func schedule() { timer.set(after: .seconds(1)) }
}
