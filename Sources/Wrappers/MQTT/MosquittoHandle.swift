import Bus
internal import CMosquitto
import Glibc
import Linux

/// One connection of libmosquitto's. A worker opens it and then hands it to the loop, so only one thread has it at a time.
final class MosquittoHandle: @unchecked Sendable {
    private static let setUp = mosquitto_lib_init()

    private let broker: Broker
    private var handle: OpaquePointer?
    private var verdict: Int32?
    private var complaints = ""
    var received: [Publication] = []
    var acknowledged: [Int32] = []
    /// The filters that the broker has refused.
    var refused: [String] = []
    private var subscriptions: [Int32: String] = [:]

    /// Blocks until the broker has let us in.
    init(_ broker: Broker) throws {
        self.broker = broker
        _ = Self.setUp
        handle = mosquitto_new(broker.clientID, false, Unmanaged.passUnretained(self).toOpaque())
        mosquitto_connect_callback_set(handle) { MosquittoHandle.from($1)?.verdict = $2 }
        mosquitto_publish_callback_set(handle) { MosquittoHandle.from($1)?.acknowledged.append($2) }
        mosquitto_message_callback_set(handle) { _, context, message in
            guard let message = message?.pointee, message.payloadlen <= 2 * Line.maximumBytes else { return }
            let bytes = UnsafeRawBufferPointer(start: message.payload, count: Int(message.payloadlen))
            MosquittoHandle.from(context)?.received.append(
                Publication(String(cString: message.topic), bytes, isRetained: message.retain))
        }
        mosquitto_subscribe_callback_set(handle) { _, context, number, count, granted in
            guard let own = MosquittoHandle.from(context), let filter = own.subscriptions.removeValue(forKey: number)
            else { return }
            let failure: Int32 = 0x80
            if count > 0, let granted, granted[0] >= failure { own.refused.append(filter) }
        }
        mosquitto_log_callback_set(handle) { _, context, level, text in
            if level == MOSQ_LOG_ERR, let text { MosquittoHandle.from(context)?.complaints += String(cString: text) }
        }
        mosquitto_int_option(handle, MOSQ_OPT_TCP_NODELAY, 1)
        mosquitto_max_inflight_messages_set(handle, 100)
        try check(mosquitto_username_pw_set(handle, broker.user, broker.password))
        if let will = broker.will {
            try check(
                mosquitto_will_set(handle, will.topic, Int32(will.payload.count), will.payload, 1, will.isRetained))
        }
        if broker.usesTLS {
            if let file = broker.authority { _ = try Files.open(file) }
            try check(
                broker.authority.map { mosquitto_tls_set(handle, $0, nil, nil, nil, nil) }
                    ?? mosquitto_int_option(handle, MOSQ_OPT_TLS_USE_OS_CERTS, 1))
        }
        try check(
            mosquitto_connect(
                handle, broker.host, Int32(broker.port),
                Int32(min(max(broker.keepAlive.seconds, 5), 65535))))
        let deadline = ContinuousClock.now + .seconds(20)
        while verdict != 0 {
            guard ContinuousClock.now < deadline else { throw Fault("\(broker.address) does not answer") }
            try check(mosquitto_loop(handle, 1000, 1))
        }
    }

    deinit { mosquitto_destroy(handle) }

    var socket: Int32 { mosquitto_socket(handle) }
    var wantsToWrite: Bool { mosquitto_want_write(handle) }

    /// Reads and writes what can be without waiting, and pings if that is due.
    func work() throws { try check(mosquitto_loop(handle, 0, 1)) }

    func subscribe(to filter: String) {
        var number: Int32 = 0
        mosquitto_subscribe(handle, &number, filter, 1)
        subscriptions[number] = filter
    }

    /// The number that its acknowledgement will have, or nil if MQTT does not allow its topic.
    func publish(_ message: Publication) -> Int32? {
        var number: Int32 = 0
        guard !message.topic.utf8.contains(0) else { return nil }
        mosquitto_publish(
            handle, &number, message.topic, Int32(message.payload.count), message.payload, 1, message.isRetained)
        return number == 0 ? nil : number
    }

    /// Waits briefly for the acknowledgement, and then leaves in such a way that the will is not published.
    func close(after last: Publication?) {
        let number = last.flatMap(publish)
        let deadline = ContinuousClock.now + .seconds(2)
        while let number, !acknowledged.contains(number) {
            guard ContinuousClock.now < deadline, mosquitto_loop(handle, 100, 1) == 0 else { return }
        }
        mosquitto_disconnect(handle)
    }

    private static func from(_ context: UnsafeMutableRawPointer?) -> MosquittoHandle? {
        context.map { Unmanaged<MosquittoHandle>.fromOpaque($0).takeUnretainedValue() }
    }

    private func check(_ code: Int32) throws {
        guard code != 0 else { return }
        let cause = String(cString: mosquitto_strerror(code))
        let address = broker.address
        if let verdict, verdict == 0 { throw Fault("the connection to \(address) broke") }
        if let verdict {
            let reason =
                [4, 5].contains(verdict)
                ? "the user name or password; see mqtt.user and mqtt.password"
                : "us: \(String(cString: mosquitto_connack_string(verdict)))"
            throw Fault("\(address) refuses \(reason)")
        }
        if complaints.contains("host name verification") {
            throw Fault("the certificate of \(address) is for another name")
        }
        if complaints.contains("certificate verify failed") {
            throw Fault("the certificate of \(address) is not trusted; name its authority's file in mqtt.ca")
        }
        if complaints.contains("load CA") { throw Fault("mqtt.ca is not a file of certificates") }
        throw Fault(
            code == MOSQ_ERR_EAI.rawValue
                ? "cannot find \(broker.host); is the network up?" : "cannot connect to \(address): \(cause)")
    }
}
