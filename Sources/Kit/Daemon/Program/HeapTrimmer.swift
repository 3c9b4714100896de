internal import CMemory
import EventLoop

/// Gives memory back once a burst of work is over.
///
/// Most of what a process maps is library code that it ran once, to start or to fetch. Those pages are let go of,
/// and so is the free heap. They stay in the kernel's cache for as long as there is room, so using them again is cheap.
package final class HeapTrimmer {
    private let timer: Timer

    package init(on loop: EventLoop) { timer = Timer(on: loop) { Self.now() } }

    package static func now() { opp_release_memory() }

    package func schedule() { timer.set(after: .seconds(1)) }
}
