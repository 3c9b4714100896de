import Bus
import DBus
import Daemon
import EventLoop
import Linux
import Messaging
import Settings
import Text

/// The user's phone, through KDE Connect. Any call starts that daemon, which broadcasts, so none is made until it is chosen.
final class AndroidPhone: Transport {
    private static let name = "org.kde.kdeconnect"
    private static let daemon = DBusConnection.Target(
        service: name, path: "/modules/kdeconnect", interface: name + ".daemon")
    private static let echoPatience = Span.minutes(1)
    private static let lull = Duration.milliseconds(300)
    /// A phone that has no more of a thread says nothing.
    private static let pagePatience = Duration.seconds(2)

    private let job: CoalescedJob
    private unowned let owner: MessageService
    private let loop: EventLoop
    /// The id of the phone that has been asked for its conversations. Until then it tells of nothing.
    private var device: String?
    /// What the signals have brought since the last look.
    private var heard: [PhoneMessage] = []
    private var history = PhoneHistory()
    private var threadBeingPaged: Int?
    /// The attachments that are kept only as thumbnails so far, by the names of their files on the phone.
    private var awaitedFiles: [String: Int] = [:]
    private(set) var status = Status(.waiting, "looking for the phone")
    private var store: MessageStore { owner.store }
    private lazy var paging = Timer(on: loop) { [unowned self] in askForPage() }
    private lazy var echoing = Timer(on: loop) { [unowned self] in giveUpOnEchoes() }

    init(for owner: MessageService, on loop: EventLoop) {
        self.owner = owner
        self.loop = loop
        job = CoalescedJob(.session, on: loop)
        job.listen = { [unowned self] in try listen(on: $0) }
        job.start = { [unowned self] in self.owner.route == .kdeconnect ? findDevice() : job.finish() }
        job.finished = { [unowned self] error in
            if let error {
                let isAbsent = (error as? DBusConnection.Failure)?.isServiceAbsent == true
                device = nil
                status = Status(.failing, isAbsent ? "KDE Connect is not installed, or not running" : "\(error)")
            }
            self.owner.noteChange()
        }
    }

    func schedule() { job.schedule() }

    private func listen(on connection: DBusConnection) throws {
        let startAgain = { [unowned self] in
            device = nil
            schedule()
        }
        // To look at once for a daemon that the user has quit would start it again.
        try connection.onOwnerChange(of: Self.name) { [unowned self] isThere in
            guard !isThere else { return startAgain() }
            device = nil
            status = Status(.failing, "KDE Connect is not running")
            owner.noteChange()
        }
        for member in ["deviceListChanged", "reachableChanged", "pluginsChanged"] {
            try connection.onSignal(from: Self.name, member) { _ in startAgain() }
        }
        for member in ["conversationCreated", "conversationUpdated"] {
            try connection.onSignal(from: Self.name, member) { [unowned self] signal in
                guard let device, signal.path == Self.target(device).path else { return }
                heard += signal.values.compactMap(PhoneMessage.init)
                schedule()
            }
        }
        try connection.onSignal(from: Self.name, "conversationLoaded") { [unowned self] signal in
            if signal.values.first?.number == threadBeingPaged { threadBeingPaged = nil }
            pageAfterLull()
        }
        try connection.onSignal(from: Self.name, "attachmentReceived") { [unowned self] signal in
            guard let path = signal.values.first?.text, let id = awaitedFiles[path.lastPathPart] else { return }
            Console.loggingFailure("only the thumbnail of a picture is kept") {
                try store.replace(attachment: id, with: Files.bytes(at: path, limit: 64 << 20))
            }
            awaitedFiles[path.lastPathPart] = nil
            owner.noteChange()
        }
    }

    private static func target(_ device: String, _ interface: String = "", at part: String = "")
        -> DBusConnection.Target
    {
        .init(service: name, path: "\(daemon.path)/devices/\(device)\(part)", interface: "\(name).device\(interface)")
    }

    private func conversations(of device: String) -> DBusConnection.Target { Self.target(device, ".conversations") }

    private func findDevice() {
        job.call(Self.daemon, "deviceNames", [.bool(true), .bool(true)]) { [self] reachable in
            let wanted = try owner.config.optional(.phoneName)?.folded
            let phones = reachable.elements.map { $0.elements.compactMap(\.text) }.filter { $0.count == 2 }
            choose(among: phones.filter { wanted == nil || $0[1].folded == wanted }.map { ($0[0], $0[1]) }[...])
        }
    }

    private func choose(among candidates: ArraySlice<(id: String, name: String)>) {
        guard let (id, name) = candidates.first else {
            device = nil
            status = Status(.waiting, "no paired phone with SMS is in reach; messages wait")
            return job.finish()
        }
        job.call(Self.target(id), "hasPlugin", [.string("kdeconnect_sms")]) { [self] hasSMS in
            guard hasSMS == .bool(true) else { return choose(among: candidates.dropFirst()) }
            status = Status(.ok, "through \(name.printable)")
            if device == id { try collect(from: id) } else { try greet(id) }
        }
    }

    /// The daemon signals only what is new to itself, so what it already has is asked for too.
    private func greet(_ id: String) throws {
        device = id
        history = PhoneHistory()
        try store.meet(phone: id)
        job.tell(Self.target(id, ".contacts", at: "/contacts"), "synchronizeRemoteWithLocal", [])
        job.call(conversations(of: id), "requestAllConversationThreads") { [self] _ in
            job.call(conversations(of: id), "activeConversations") { [self] latest in
                heard += latest.elements.compactMap(PhoneMessage.init)
                try collect(from: id)
            }
        }
    }

    private func collect(from id: String) throws {
        for message in heard.sorted(by: { $0.milliseconds < $1.milliseconds }) {
            let outcome = try store.take(message, from: id)
            history.note(message, isNew: outcome != .known)
            guard case .saved(let saved, let isNews) = outcome else { continue }
            if isNews { try owner.noteArrival(saved) }
            if isNews || message.isRecent { try fetchFiles(of: message, savedAs: saved, from: id) }
        }
        heard = []
        pageAfterLull()
        try send(through: id)
    }

    private func pageAfterLull() {
        if threadBeingPaged == nil { paging.set(after: Self.lull) }
    }

    /// KDE Connect 22.12 can hang for good if it is asked for one thread while another's messages are coming in. So they are
    /// asked for one at a time, when all is quiet.
    private func askForPage() {
        threadBeingPaged = nil
        guard owner.route == .kdeconnect, let device, let (thread, count) = history.takeNextPage() else { return }
        threadBeingPaged = thread
        paging.set(after: Self.pagePatience)
        job.tell(
            conversations(of: device), "requestConversation", [.int64(Int64(thread)), .int32(0), .int32(Int32(count))])
    }

    private func fetchFiles(of message: PhoneMessage, savedAs saved: Int, from id: String) throws {
        for (file, attachment) in zip(message.files, try store.message(saved)?.attachments ?? []) {
            awaitedFiles[file.name] = attachment.id
            job.tell(conversations(of: id), "requestAttachmentFile", [.int64(Int64(file.part)), .string(file.name)])
        }
    }

    /// The call tells nothing. A message stays as being sent until the phone echoes it.
    private func send(through id: String) throws {
        guard device == id, let (message, numbers) = try store.claimWhole() else { return job.finish() }
        let folder = Paths().folder(of: "messages")
        let paths = try message.attachments.map { attachment in
            let path = "\(folder)/\(attachment.id)-\(attachment.name)"
            try Files.replace(path, with: store.attachment(attachment.id).bytes)
            return path
        }
        func goOn() throws {
            for path in paths { Files.remove(path) }
            try send(through: id)
        }
        // An address must be a structure and a file a plain path, or they go out empty.
        let arguments: [DBusValue] = [
            .array(of: "v", numbers.map { .variant(.structure([.string($0)])) }), .string(message.text),
            .array(of: "v", paths.map { .variant(.string($0)) }),
        ]
        echoing.set(after: Self.echoPatience.duration)
        job.call(
            conversations(of: id), "sendWithoutConversation", arguments,
            failed: { [self] failure in
                try store.settle(message.id, to: nil, as: .failed, error: "\(failure), so it may have gone")
                try goOn()
            }, then: { _ in try goOn() })
    }

    private func giveUpOnEchoes() {
        Console.loggingFailure("a message in doubt is not marked") {
            try store.failInterrupted(because: "the phone has not confirmed it, so it may have gone")
        }
        owner.noteChange()
    }
}

extension PhoneMessage {
    /// From KDE Connect's `(isa(s)xiixixa(xsss))`.
    fileprivate init?(_ value: DBusValue) {
        let fields = value.elements
        guard fields.count >= 10, let time = fields[3].number, let kind = fields[4].number.flatMap(Kind.init),
            let thread = fields[6].number, let id = fields[7].number
        else { return nil }
        self.init(id: id, thread: thread, milliseconds: time, kind: kind)
        text = fields[1].text ?? ""
        addresses = fields[2].elements.compactMap { $0.elements.first?.text }
        isRead = fields[5].number != 0
        files = fields[9].elements.map(\.elements).filter { $0.count == 4 }.map { part in
            File(
                part: part[0].number ?? 0, type: part[1].text ?? "", thumbnail: part[2].text ?? "",
                name: part[3].text ?? "")
        }
    }
}
