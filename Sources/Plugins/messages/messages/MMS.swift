import Bus
import DBus
import Daemon
import EventLoop
import Linux
import Messaging
import Settings
import Text

/// mmsd-tng. It would fetch every MMS as soon as it is told of one, so the notices are taken here and handed to it when
/// they are wanted.
final class MMS {
    private static let name = "org.ofono.mms"
    private static let service = DBusConnection.Target(
        service: name, path: "/org/ofono/mms/modemmanager", interface: name + ".Service")
    private static let manager = DBusConnection.Target(
        service: name, path: "/org/ofono/mms", interface: name + ".ModemManager")
    private static let takesNotices = "AutoProcessSMSWAP"

    private let job: CoalescedJob
    private unowned let owner: MessageService
    private let loop: EventLoop
    private var isConfigured = false
    private var pushes: [[UInt8]] = []
    private var downloading: Set<Int> = []
    private var sendFailures = 0
    private(set) var trouble: String? = "looking for mmsd-tng"
    private var store: MessageStore { owner.store }
    private lazy var giveUp = Timer(on: loop) { [unowned self] in failDownloads("the carrier did not answer") }

    init(for owner: MessageService, on loop: EventLoop) {
        self.owner = owner
        self.loop = loop
        job = CoalescedJob(.session, on: loop)
        job.listen = { [unowned self] connection in
            try connection.onOwnerChange(of: Self.name) { [unowned self] _ in reconfigure() }
            for member in ["ServiceAdded", "MessageAdded", "PropertyChanged"] {
                try connection.onSignal(from: Self.name, member) { [unowned self] _ in schedule() }
            }
            try connection.onSignal(from: Self.name, "MessageReceiveError") { [unowned self] _ in
                failDownloads("the carrier did not hand it over")
            }
            try connection.onSignal(from: Self.name, "MessageSendError") { [unowned self] _ in
                sendFailures += 1
                schedule()
            }
        }
        job.start = { [unowned self] in
            guard self.owner.route == .modem else { return job.finish() }
            if isConfigured { try checkCarrier() } else { try configure() }
        }
        job.finished = { [unowned self] error in
            trouble = error.map {
                ($0 as? DBusConnection.Failure)?.isServiceAbsent == true ? "mmsd-tng is not running" : "\($0)"
            }
            if let trouble { markDownloadsFailed(trouble) }
            self.owner.noteChange()
        }
    }

    func schedule() { job.schedule() }

    func reconfigure() {
        isConfigured = false
        schedule()
    }

    /// Other programs count on it taking the notices itself.
    func close() { job.tell(Self.manager, "ChangeSettings", [.string(Self.takesNotices), .variant(.bool(true))]) }

    static func isPush(_ data: [UInt8]) -> Bool { data.dropFirst().first == 0x06 }

    /// A push that is no notice, such as a delivery report. Returns whether it is one, and can be handed over.
    func forward(_ data: [UInt8]) throws -> Bool {
        guard trouble == nil, Self.isPush(data) else { return false }
        pushes.append(data)
        schedule()
        return true
    }

    private func markDownloadsFailed(_ cause: String) {
        Console.loggingFailure("a failed download is not marked") { try store.failDownloads(because: cause) }
    }

    private func failDownloads(_ cause: String) {
        markDownloadsFailed(cause)
        downloading = []
        owner.noteChange()
    }

    private func carrierSettings() throws -> [(String, DBusValue)] {
        try [("MMS_APN", Setting.apn), ("CarrierMMSC", .mmsc), ("CarrierMMSProxy", .mmsProxy)].compactMap {
            key, setting in try owner.config.optional(setting).map { (key, DBusValue.string($0)) }
        }
    }

    /// mmsd-tng drops the carrier's settings without a signal when it sees a new SIM. At its first start that can be just
    /// after it was given them, so they are looked at before every transfer.
    private func checkCarrier() throws {
        let wanted = try carrierSettings()
        guard !wanted.isEmpty else { return look() }
        job.call(Self.manager, "ViewSettings") { [self] held in
            if wanted.allSatisfy({ key, value in held[key] == value }) { look() } else { try configure() }
        }
    }

    private func configure() throws {
        let config = owner.config
        var calls = try (carrierSettings() + [(Self.takesNotices, .bool(false))]).map {
            (Self.manager, "ChangeSettings", $0, $1)
        }
        try calls += [("UseDeliveryReports", config.value(.deliveryReports)), ("AutoCreateSMIL", true)].map {
            (Self.service, "SetProperty", $0, .bool($1))
        }
        func next() {
            guard let (target, method, key, value) = calls.popLast() else {
                return job.call(Self.service, "GetProperties") { [self] in
                    if let limit = $0["TotalMaxAttachmentSize"]?.number {
                        try store.setFact("size-limit", to: String(limit))
                    }
                    isConfigured = true
                    look()
                }
            }
            job.call(target, method, [.string(key), .variant(value)]) { _ in next() }
        }
        next()
    }

    private func look() { job.call(Self.service, "GetMessages") { [self] in try collect($0.elements[...]) } }

    private func collect(_ entries: ArraySlice<DBusValue>) throws {
        guard let entry = entries.first?.elements, entry.count == 2, let path = entry[0].text else {
            sendFailures = 0
            return try download()
        }
        guard try isDone(with: entry[1], at: path) else { return try collect(entries.dropFirst()) }
        job.call(.init(service: Self.name, path: path, interface: Self.name + ".Message"), "Delete") { [self] _ in
            try store.forget(origin: path)
            try collect(entries.dropFirst())
        }
    }

    /// Saves what it says. Returns whether mmsd-tng need keep it no longer.
    private func isDone(with fields: DBusValue, at path: String) throws -> Bool {
        let status = fields["Status"]?.text ?? ""
        if let own = try store.message(withHandle: path) {
            let reports = (fields["Delivery Status"]?.text ?? "").split(separator: ",")
            var state: TextMessage.State =
                ["sent": .sent, "delivered": .delivered, "sending_failed": .failed][status] ?? .sending
            if state == .sent, !reports.isEmpty, reports.allSatisfy({ $0.hasSuffix("=retrieved") }) {
                state = .delivered
            }
            // The signal does not name the message, but they are sent in turn.
            if state == .sending, sendFailures > 0, try store.handedOver().first?.id == own.id {
                state = .failed
                sendFailures = sendFailures - 1
            }
            if state != own.state {
                try store.settle(
                    own.id, to: nil, as: state, error: state == .failed ? "the carrier did not take it" : nil)
            }
            return state != .sending
                && (state != .sent || fields["Delivery Report"] != .bool(true)
                    || Timestamp.now.instant - own.at > .days(7))
        }
        guard ["received", "read", "downloaded", "expired"].contains(status) else { return false }
        var arrival = MessageStore.Arrival(
            from: fields["Sender"]?.text ?? "", at: fields["Date"]?.text.flatMap(Timestamp.init)?.instant)
        arrival.isDownload = true
        arrival.others = fields["Recipients"]?.elements.compactMap(\.text) ?? []
        if status == "expired" { arrival.notice = ([], Timestamp.now.instant, false) }
        if let own = fields["Modem Number"]?.text, !own.isEmpty { try store.setFact("number", to: own) }
        var texts = [fields["Subject"]?.text ?? ""]
        var textSoFar: String { texts.filter { !$0.isEmpty }.joined(separator: "\n") }
        for part in (fields["Attachments"]?.elements ?? []).map(\.elements) where part.count == 5 {
            let type = part[1].text?.lowercased() ?? ""
            let bytes = try Array(
                Files.bytes(at: part[2].text ?? "", limit: 64 << 20).dropFirst(part[3].number ?? 0).prefix(
                    part[4].number ?? 0))
            if type.hasPrefix("text/plain") {
                texts.append(String(savedAs: bytes, declared: type.charsetParameter))
            } else if !type.hasPrefix("application/smil") {
                var attachment = Attachment(name: part[0].text ?? "", type: type, bytes: bytes)
                attachment.position = textSoFar.unicodeScalars.count
                arrival.attachments.append(attachment)
            }
        }
        arrival.text = textSoFar
        _ = try store.take(arrival, origin: path)
        return true
    }

    private func download() throws {
        if let push = pushes.popLast() {
            return job.call(Self.manager, "PushNotify", [.bytes(push)]) { [self] _ in try download() }
        }
        let all = try store.downloads()
        downloading.formIntersection(all.map(\.id))
        if all.isEmpty { giveUp.cancel() }
        guard let (id, notice) = all.first(where: { !downloading.contains($0.id) }) else { return try send() }
        job.call(
            Self.manager, notice == nil ? "ProcessMessageQueue" : "PushNotify", notice.map { [.bytes($0)] } ?? []
        ) { [self] _ in
            try store.setHandle(of: id, to: "pushed")
            downloading.insert(id)
            giveUp.set(after: .seconds(300))
            try download()
        }
    }

    /// It reads the parts from files, and has its own copy by the time that it answers.
    private func send() throws {
        guard let (message, numbers) = try store.claim(isMMS: true) else { return job.finish() }
        var parts = try message.attachments.map { try store.attachment($0.id) }.map { ($0.name, $0.type, $0.bytes) }
        if !message.text.isEmpty { parts.append(("text.txt", "text/plain", Array(message.text.utf8))) }
        let paths = parts.indices.map { "\(Paths().folder(of: "messages"))/part-\($0)" }
        for (path, part) in zip(paths, parts) { try Files.replace(path, with: part.2) }
        let list = parts.indices.map {
            DBusValue.structure(
                [
                    "\($0)-" + parts[$0].0.filter { $0.isASCII && ($0.isNameCharacter || $0 == ".") }, parts[$0].1,
                    paths[$0],
                ].map(DBusValue.string))
        }
        func goOn() throws {
            for path in paths { Files.remove(path) }
            try send()
        }
        job.call(
            Self.service, "SendMessage", [.strings(numbers), .variant(.string("")), .array(of: "(sss)", list)],
            failed: { [self] in
                try store.settle(message.id, to: nil, as: .failed, error: "\($0)")
                try goOn()
            },
            then: { [self] in
                try store.setHandle(of: message.id, to: $0.text)
                try goOn()
            })
    }
}
