import CLinux
import EventLoop

/// Gives the free part of the heap back to the system once a burst of work is over.
package final class HeapTrimmer {
    private let timer: Timer

    package init(on loop: EventLoop) { timer = Timer(on: loop) { Self.now() } }

    package static func now() { malloc_trim(0) }

    package func schedule() { timer.set(after: .seconds(1)) }
}
