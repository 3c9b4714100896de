import Bus
import Crypto
import SQLite
import Text

/// What comes from an Android phone, which keeps its messages and tells of them again and again.
extension MessageStore {
    package enum PhoneOutcome: Equatable {
        case known
        /// It is one that was sent from here.
        case echo
        case saved(Int, isNews: Bool)
    }

    /// How far the phone's clock may be behind this machine's.
    private static let clockSlack = Span.minutes(5)

    /// What a phone has from before it was first met is history.
    package func meet(phone: String) throws {
        try setFact("phone", to: phone)
        guard try fact("met \(phone)") == nil else { return }
        try setFact("met \(phone)", to: String(Timestamp.now.unixSeconds))
    }

    /// Its entry in `taken` stays for good, so one that is deleted here does not come back.
    package func take(_ message: PhoneMessage, from phone: String) throws -> PhoneOutcome {
        try database.transaction(writing: true) {
            guard try markTaken("phone \(phone) \(message.thread) \(message.id) \(message.milliseconds)") else {
                return .known
            }
            let plan = plan
            let all = message.addresses.map(plan.canonical)
            let own = ownNumber.map(plan.canonical)
            let numbers = all.count > 1 ? all.filter { $0 != own } : all
            let metAt = try fact("met \(phone)").flatMap { Int($0) } ?? 0
            let isHistory = message.time.seconds <= metAt
            let outcome: TextMessage.State = message.kind == .failed ? .failed : .sent
            if message.kind != .received, let id = try original(of: message, to: numbers) {
                try record(id, to: nil, as: outcome, error: outcome == .failed ? "the phone could not send it" : nil)
                try noteTime(of: message, on: id)
                return .echo
            }
            let files = message.files.map { file in
                Attachment(
                    name: file.name, type: file.type,
                    bytes: [UInt8](base64: file.thumbnail.filter { !$0.isWhitespace }) ?? [])
            }
            let isIncoming = message.kind == .received
            let id = try insert(
                message.text, files, among: numbers, from: isIncoming ? all.first ?? "" : nil,
                state: isIncoming ? .received : outcome, at: message.time)
            try noteTime(of: message, on: id)
            if isHistory || message.isRead { try markAnnounced(id, read: message.isRead) }
            for number in Set(numbers) where !isIncoming {
                try database.run(
                    "INSERT INTO deliveries VALUES (?, ?, ?, NULL)", .integer(id), .text(number),
                    .text(outcome.rawValue))
            }
            return .saved(id, isNews: isIncoming && !isHistory)
        }
    }

    /// The next message with all who wait for it, since the phone itself chooses between SMS and MMS.
    package func claimWhole() throws -> (message: TextMessage, numbers: [String])? {
        guard let (message, numbers) = try nextToSend(where: "1") else { return nil }
        try settle(message.id, to: nil, as: .sending)
        return (message, numbers)
    }

    package func replace(attachment id: Int, with bytes: [UInt8]) throws {
        try database.run("UPDATE attachments SET bytes = ? WHERE id = ?", .blob(bytes), .integer(id))
    }

    private func noteTime(of message: PhoneMessage, on id: Int) throws {
        try database.run("UPDATE messages SET phone_ms = ? WHERE id = ?", .integer(message.milliseconds), .integer(id))
    }

    /// The oldest message from here that this could be the echo of. A late echo also settles one that was given up on.
    private func original(of echo: PhoneMessage, to numbers: [String]) throws -> Int? {
        let candidates = try messages(
            where: """
                (state = 'sending' OR (state = 'failed' AND phone_ms IS NULL)) AND at <= ?
                AND thread = (SELECT id FROM threads WHERE numbers = ?) ORDER BY state = 'failed', id
                """, .integer((echo.time + Self.clockSlack).seconds), Self.key(of: numbers))
        return candidates.first { $0.text.trimmed == echo.text.trimmed }?.id
    }
}
