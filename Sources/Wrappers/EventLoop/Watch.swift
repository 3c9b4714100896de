import Bus
import CSystemd
import Glibc

/// Calls a handler when a descriptor is ready, for as long as it is kept.
package final class Watch {
    package struct Events: OptionSet, Sendable {
        package let rawValue: UInt32

        package init(rawValue: UInt32) { self.rawValue = rawValue }

        package static let readable = Events(rawValue: EPOLLIN.rawValue)
        package static let writable = Events(rawValue: EPOLLOUT.rawValue)
        /// Reported whether it was asked for or not.
        package static let closed = Events(rawValue: EPOLLHUP.rawValue | EPOLLERR.rawValue)
    }

    private var source: EventSource?
    private var descriptor: Descriptor?

    package var events: Events {
        didSet { if events != oldValue { sd_event_source_set_io_events(source?.handle, events.rawValue) } }
    }

    package convenience init(
        _ descriptor: Descriptor, for events: Events, on loop: EventLoop, _ handler: @escaping (Events) throws -> Void
    ) throws {
        try self.init(number: descriptor.number, for: events, on: loop, handler)
        self.descriptor = descriptor
    }

    /// For a descriptor that a C library owns.
    package init(number: Int32, for events: Events, on loop: EventLoop, _ handler: @escaping (Events) throws -> Void)
        throws
    {
        let source = EventSource(loop: loop) { event in
            if case .ready(let events) = event { try handler(Events(rawValue: events)) }
        }
        self.source = source
        self.events = events
        try checkSystemd(
            "watch a descriptor",
            sd_event_add_io(
                loop.handle, &source.handle, number, events.rawValue, { EventSource.dispatch($3, .ready(events: $2)) },
                source.context))
    }

    // The source must leave the loop while its descriptor is still open.
    deinit {
        sd_event_source_set_enabled(source?.handle, Int32(SD_EVENT_OFF))
    }
}
