import Bus
import CSystemd
import EventLoop

/// sd-bus on the event loop. Calls do not block.
package final class DBusConnection {
    package enum Kind { case session, system }

    /// One interface of one object of one service.
    package struct Target: Sendable {
        package let service: String
        package let path: String
        package let interface: String

        package init(service: String, path: String, interface: String) {
            self.service = service
            self.path = path
            self.interface = interface
        }

        static let daemon = Target(
            service: "org.freedesktop.DBus", path: "/org/freedesktop/DBus", interface: "org.freedesktop.DBus")

        package var properties: Target {
            Target(service: service, path: path, interface: "org.freedesktop.DBus.Properties")
        }
    }

    package struct Message {
        /// The unique name of the connection that sent it.
        package let sender: String
        /// The object that a signal is from.
        package let path: String
        package let values: [DBusValue]
    }

    package struct Failure: Error, CustomStringConvertible {
        package let name: String
        package let description: String

        package var isTimeout: Bool { ["Timeout", "NoReply"].contains(where: name.hasSuffix) }
        package var isServiceAbsent: Bool { ["ServiceUnknown", "NameHasNoOwner"].contains(where: name.hasSuffix) }
    }

    private final class Callback {
        let handle: (OpaquePointer?) -> Void
        var slot: OpaquePointer?

        init(_ handle: @escaping (OpaquePointer?) -> Void) { self.handle = handle }

        deinit { sd_bus_slot_unref(slot) }

        var context: UnsafeMutableRawPointer { Unmanaged.passUnretained(self).toOpaque() }
    }

    private static let dispatch: sd_bus_message_handler_t = { message, context, _ in
        guard let callback = context.map({ Unmanaged<Callback>.fromOpaque($0).takeUnretainedValue() }) else { return 0 }
        withExtendedLifetime(callback) { callback.handle(message) }
        return 0
    }

    private var bus: OpaquePointer?
    private var callbacks: [Int: Callback] = [:]
    private var lastKey = 0

    package init(_ kind: Kind, on loop: EventLoop) throws {
        try checkSystemd(
            "reach the \(kind) D-Bus", kind == .session ? sd_bus_open_user(&bus) : sd_bus_open_system(&bus))
        // So that a last call can be made after the loop has ended.
        sd_bus_set_close_on_exit(bus, 0)
        try checkSystemd("watch D-Bus", sd_bus_attach_event(bus, loop.handle, 0))
    }

    deinit {
        callbacks = [:]
        sd_bus_flush_close_unref(bus)
    }

    package func flush() { sd_bus_flush(bus) }

    package var isOpen: Bool { sd_bus_is_open(bus) > 0 }

    /// Differs for each run of the bus daemon, so it tells whether a unique name still means the same connection.
    package var instance: String {
        var id = sd_id128_t()
        sd_bus_get_bus_id(bus, &id)
        return String(id.qwords.0 ^ id.qwords.1, radix: 16)
    }

    package func call(
        _ target: Target, _ method: String, _ arguments: [DBusValue] = [], timeout: Span = .seconds(25),
        completion: @escaping (Result<Message, Failure>) -> Void = { _ in }
    ) {
        lastKey += 1
        let callback = Callback { [unowned self, key = lastKey] reply in
            callbacks[key] = nil
            guard let error = sd_bus_message_get_error(reply)?.pointee else {
                return completion(.success(Self.read(reply)))
            }
            let name = String(cString: error.name)
            completion(.failure(Failure(name: name, description: error.message.map { String(cString: $0) } ?? name)))
        }
        var message: OpaquePointer?
        defer { sd_bus_message_unref(message) }
        do {
            try checkSystemd(
                "call \(method)",
                sd_bus_message_new_method_call(bus, &message, target.service, target.path, target.interface, method))
            for argument in arguments { try argument.append(to: message) }
            try checkSystemd(
                "call \(method)",
                sd_bus_call_async(
                    bus, &callback.slot, message, Self.dispatch, callback.context, UInt64(timeout.seconds) * 1_000_000))
            callbacks[lastKey] = callback
        } catch {
            completion(.failure(Failure(name: "", description: "\(error)")))
        }
    }

    /// Listens to a signal. A signal that is addressed to this connection gets through from any sender, so the
    /// handler must check the sender where that matters.
    package func onSignal(_ target: Target, _ member: String, _ handler: @escaping (Message) -> Void) throws {
        try match("path='\(target.path)',interface='\(target.interface)',member='\(member)'", handler)
    }

    /// From any object of a service. `subject` is the signal's first value.
    package func onSignal(
        from service: String, _ member: String, about subject: String? = nil, _ handler: @escaping (Message) -> Void
    ) throws {
        try match("sender='\(service)',member='\(member)'" + (subject.map { ",arg0='\($0)'" } ?? ""), handler)
    }

    /// Calls `handler` with whether the service is there, each time that it comes or goes.
    package func onOwnerChange(of service: String, _ handler: @escaping (Bool) -> Void) throws {
        try match("sender='\(Target.daemon.service)',member='NameOwnerChanged',arg0='\(service)'") {
            handler($0.values.last?.text?.isEmpty == false)
        }
    }

    private func match(_ rule: String, _ handler: @escaping (Message) -> Void) throws {
        let callback = Callback { handler(Self.read($0)) }
        try checkSystemd(
            "listen on D-Bus",
            sd_bus_add_match_async(bus, &callback.slot, "type='signal',\(rule)", Self.dispatch, nil, callback.context))
        lastKey += 1
        callbacks[lastKey] = callback
    }

    private static func read(_ message: OpaquePointer?) -> Message {
        sd_bus_message_rewind(message, 1)
        let sender = sd_bus_message_get_sender(message).map { String(cString: $0) } ?? ""
        let path = sd_bus_message_get_path(message).map { String(cString: $0) } ?? ""
        return Message(sender: sender, path: path, values: DBusValue.readAll(from: message))
    }
}
