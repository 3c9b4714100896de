import Bus
import CSystemd
import Glibc
import Linux

/// The one sd-event loop of a process. It sleeps until a descriptor, a timer or a signal needs it.
package final class EventLoop {
    /// The order in which things that are waiting together are handled.
    package enum Priority: Int64 {
        case first = -2
        case urgent = -1
        case usual = 0
    }

    package let handle: OpaquePointer
    private var failure: (any Error)?
    private var signals: [EventSource] = []

    package init() throws {
        var handle: OpaquePointer?
        try checkSystemd("start the event loop", sd_event_new(&handle))
        guard let handle else { preconditionFailure("sd_event_new succeeded") }
        self.handle = handle
    }

    deinit { sd_event_unref(handle) }

    /// Runs until `stop`, or until a handler throws.
    package func run() throws {
        try checkSystemd("run the event loop", sd_event_loop(handle))
        if let failure { throw failure }
    }

    /// Unlike after `stop`, the loop can be run again afterwards.
    package func run(until isDone: () -> Bool) throws {
        while !isDone(), failure == nil { try checkSystemd("run the event loop", sd_event_run(handle, .max)) }
        if let failure { throw failure }
    }

    package func stop() { sd_event_exit(handle, 0) }

    /// Runs a handler. An error that it lets out ends the loop, and `run` throws it.
    package func perform(_ body: () throws -> Void) {
        do { try body() } catch {
            failure = failure ?? error
            stop()
        }
    }

    package func onSignal(_ number: Int32, priority: Priority = .usual, _ handler: @escaping () throws -> Void) throws {
        Self.block(signal: number)
        let source = EventSource(loop: self) { _ in try handler() }
        try checkSystemd(
            "watch for signals",
            sd_event_add_signal(handle, &source.handle, number, { EventSource.dispatch($2, .plain) }, source.context))
        source.set(priority)
        signals.append(source)
    }

    /// The loop can take a signal only while it is blocked.
    static func block(signal number: Int32) {
        var set = sigset_t()
        sigemptyset(&set)
        sigaddset(&set, number)
        sigprocmask(SIG_BLOCK, &set, nil)
    }

    /// Makes Ctrl-C and `kill` end `run` in an orderly way.
    package func stopOnTermination() throws {
        for number in [SIGTERM, SIGINT, SIGHUP] { try onSignal(number) { [unowned self] in stop() } }
    }
}

/// Throws for the negative `errno` by which libsystemd reports failure.
@discardableResult
package func checkSystemd(_ action: @autoclosure () -> String, _ result: Int32) throws -> Int32 {
    guard result >= 0 else { throw Fault(cannot: action(), code: -result) }
    return result
}

/// What sd-event says has happened to a source.
enum SourceEvent {
    case plain
    case ready(events: UInt32)
    /// The name is empty if it is the watched folder itself that changed.
    case fileChanged(name: String)
    case childEnded(Programs.Ending)
}

/// Joins an sd-event source to a closure. The source ends with the last reference.
final class EventSource {
    var handle: OpaquePointer?
    private let loop: EventLoop
    private let handler: (SourceEvent) throws -> Void

    init(loop: EventLoop, handler: @escaping (SourceEvent) throws -> Void) {
        self.loop = loop
        self.handler = handler
    }

    deinit { sd_event_source_disable_unref(handle) }

    func set(_ priority: EventLoop.Priority) { sd_event_source_set_priority(handle, priority.rawValue) }

    var context: UnsafeMutableRawPointer { Unmanaged.passUnretained(self).toOpaque() }

    static func dispatch(_ context: UnsafeMutableRawPointer?, _ event: SourceEvent) -> Int32 {
        guard let context else { return 0 }
        let source = Unmanaged<EventSource>.fromOpaque(context).takeUnretainedValue()
        withExtendedLifetime(source) { source.loop.perform { try source.handler(event) } }
        return 0
    }
}
