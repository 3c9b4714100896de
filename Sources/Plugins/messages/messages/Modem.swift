import Bus
import Crypto
import DBus
import EventLoop
import Messaging
import Settings
import Text

/// ModemManager: it takes what is on the modem, and then sends what waits.
final class Modem: Transport {
    private static let service = "org.freedesktop.ModemManager1"

    private static let enabledState = 6
    /// How long the rest of a message is waited for. The modem has little room, and takes nothing new when it is full.
    private static let patience = Span.days(1)

    private let job: CoalescedJob
    private unowned let owner: MessageService
    private var path = ""
    private var isRoaming = false
    private(set) var hasService = false
    private(set) var status = Status(.waiting, "looking for the modem")
    private let loop: EventLoop
    /// When the first of what has been left on the modem is to be given up on.
    private var nextDeadline: Instant?
    private var store: MessageStore { owner.store }
    private lazy var clearing = Timer(on: loop) { [unowned self] in schedule() }

    init(for owner: MessageService, on loop: EventLoop) {
        self.owner = owner
        self.loop = loop
        job = CoalescedJob(.system, on: loop)
        job.listen = { [unowned job] connection in
            try connection.onOwnerChange(of: Self.service) { _ in job.schedule() }
            for member in ["Added", "StateChanged", "InterfacesAdded", "InterfacesRemoved"] {
                try connection.onSignal(from: Self.service, member) { _ in job.schedule() }
            }
            try connection.onSignal(from: Self.service, "PropertiesChanged", about: Self.service + ".Sms") { _ in
                job.schedule()
            }
        }
        job.start = { [unowned self] in self.owner.route == .modem ? look() : job.finish() }
        job.finished = { [unowned self] error in
            if let error {
                hasService = false
                status = Status(
                    .failing,
                    (error as? DBusConnection.Failure)?.isServiceAbsent == true
                        ? "ModemManager is not running" : "\(error)")
            }
            self.owner.noteChange()
        }
    }

    func schedule() { job.schedule() }

    private func target(_ path: String, _ interface: String) -> DBusConnection.Target {
        .init(service: Self.service, path: path, interface: Self.service + interface)
    }
    private var messaging: DBusConnection.Target { target(path, ".Modem.Messaging") }

    private func look() {
        let manager = DBusConnection.Target(
            service: Self.service, path: "/org/freedesktop/ModemManager1",
            interface: "org.freedesktop.DBus.ObjectManager")
        job.call(manager, "GetManagedObjects") { [self] objects in
            guard
                let found = objects.elements.first(where: {
                    $0.elements.last?[Self.service + ".Modem.Messaging"] != nil
                        && ($0.elements.last?[Self.service + ".Modem"]?["State"]?.number ?? 0) >= Self.enabledState
                })?.elements
            else {
                hasService = false
                status = Status(
                    .waiting,
                    objects.elements.isEmpty ? "there is no modem" : "the modem is off, or its SIM is locked")
                return job.finish()
            }
            let modem = found[1][Self.service + ".Modem"]
            let registered = 8
            let roaming = [5, 7, 10]
            path = found[0].text ?? ""
            hasService = (modem?["State"]?.number ?? 0) >= registered
            isRoaming = roaming.contains(found[1][Self.service + ".Modem.Modem3gpp"]?["RegistrationState"]?.number ?? 0)
            status =
                hasService
                ? Status(.ok, isRoaming ? "roaming" : "in service")
                : Status(.waiting, "there is no service; messages wait")
            if let own = modem?["OwnNumbers"]?.elements.first?.text { try store.setFact("number", to: own) }
            nextDeadline = nil
            job.call(messaging, "List") { [self] in
                try collect($0.elements.compactMap(\.text).sorted { ($0.count, $0) < ($1.count, $1) }[...])
            }
        }
    }

    private func collect(_ paths: ArraySlice<String>) throws {
        guard let next = paths.first else {
            clearing.set(at: nextDeadline)
            return try send()
        }
        let goOn = { [self] in try collect(paths.dropFirst()) }
        job.call(
            target(next, ".Sms").properties, "GetAll", [.string(Self.service + ".Sms")], failed: { _ in try goOn() },
            then: { [self] sms in
                guard let origin = try take(sms) else { return try goOn() }
                job.call(
                    messaging, "Delete", [.path(next)],
                    failed: { [self] failure in
                        status = Status(
                            .failing, "messages are saved, but cannot be removed from the modem: \(failure)")
                        try goOn()
                    },
                    then: { [self] _ in
                        try store.forget(origin: origin)
                        try goOn()
                    })
            })
    }

    /// Saves it. Returns nil if it is to stay on the modem: it is not whole yet, or not ours to take.
    private func take(_ sms: DBusValue) throws -> String? {
        let receiving = 2
        let received = 3
        let incoming = [1, 32]
        let statusReport = 3
        let number = sms["Number"]?.text ?? ""
        let text = sms["Text"]?.text ?? ""
        let data = sms["Data"]?.bytes ?? []
        guard [receiving, received].contains(sms["State"]?.number) else { return nil }
        let origin = Crypto.hash(Array("\(number) \(sms["Timestamp"]?.text ?? "") \(text)".utf8) + data)
        if sms["PduType"]?.number == statusReport {
            // From 0x20 the network is still trying, and from 0x40 it has given up.
            let outcome = sms["DeliveryState"]?.number ?? 0x20
            if !(0x20..<0x40).contains(outcome), outcome < 0x80 {
                try store.report(on: sms["MessageReference"]?.number ?? -1, to: number, isDelivered: outcome < 0x20)
            }
            return origin
        }
        guard incoming.contains(sms["PduType"]?.number ?? 0) else { return nil }
        let time = sms["Timestamp"]?.text.flatMap(Timestamp.init)?.instant
        var arrival = MessageStore.Arrival(from: number, at: time)
        arrival.text = text
        if sms["State"]?.number == receiving {
            guard try isGivenUp(origin) else { return nil }
            let words = inUserLanguage { tr("Part of a message has come, and the rest has not.") }
            arrival.text = "\(words)\n\(text)".trimmed
        } else if let notice = MMSNotice(data, at: Timestamp.now.instant) {
            let policy = try owner.config.value(.retrieval)
            arrival = MessageStore.Arrival(from: notice.sender, at: time)
            arrival.notice = (data, notice.expires, policy == .roaming || (policy == .home && !isRoaming))
        } else if !data.isEmpty {
            if try owner.mms.forward(data) { return origin }
            // mmsd-tng may yet come and want it.
            guard try !MMS.isPush(data) || isGivenUp(origin) else { return nil }
            arrival.take(data: data)
        }
        if let id = try store.take(arrival, origin: origin) { try owner.noteArrival(id) }
        return origin
    }

    private func isGivenUp(_ origin: String) throws -> Bool {
        let deadline = try store.firstSight(of: origin) + Self.patience
        guard deadline > Timestamp.now.instant else { return true }
        nextDeadline = min(nextDeadline ?? deadline, deadline)
        return false
    }

    private func send() throws {
        guard hasService, let (message, numbers) = try store.claim(isMMS: false), let number = numbers.first else {
            return job.finish()
        }
        owner.noteChange()
        let wantsReport = try owner.config.value(.deliveryReports)
        func end(_ sms: String?, _ state: TextMessage.State, reference: Int? = nil, error: String? = nil) throws {
            try store.settle(message.id, to: number, as: state, reference: reference, error: error)
            guard let sms else { return try send() }
            job.call(
                messaging, "Delete", [.path(sms)], failed: { [self] _ in try send() }, then: { [self] _ in try send() })
        }
        let fields: [(String, DBusValue)] = [
            ("number", .string(number)), ("text", .string(message.text)),
            ("delivery-report-request", .bool(wantsReport)),
        ]
        job.call(
            messaging, "Create", [.properties(fields)], failed: { try end(nil, .failed, error: "\($0)") },
            then: { [self] created in
                let sms = target(created.text ?? "", ".Sms")
                job.call(
                    sms, "Send", failed: { try end(sms.path, .failed, error: "\($0)") },
                    then: { [self] _ in
                        job.call(
                            sms.properties, "Get", [.string(sms.interface), .string("MessageReference")],
                            failed: { _ in try end(sms.path, .sent) },
                            then: {
                                try end(sms.path, .sent, reference: wantsReport ? $0.number : nil)
                            })
                    })
            })
    }
}

extension MessageStore.Arrival {
    /// Some senders put plain text in an 8-bit SMS. Any other is kept as a file.
    fileprivate mutating func take(data: [UInt8]) {
        if let words = String(validating: data, as: UTF8.self), words.printableLines == words {
            text = words
        } else {
            attachments = [Attachment(name: "data", bytes: data)]
            isQuiet = true
        }
    }
}
