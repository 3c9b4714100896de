import Bus
import Text

/// An id is a UIDL. POP3 has no folders, so what is answered is remembered here, and Sent and Trash are here too.
final class POP3Mailbox: Mailbox {
    private let connect: () throws -> MailConnection
    private let files: MailFiles
    private var wire: MailConnection?
    private var numbers: [String: Int] = [:]

    init(files: MailFiles, connect: @escaping () throws -> MailConnection) {
        self.files = files
        self.connect = connect
    }

    func oldest() throws -> (id: String, arrived: Instant?, count: Int)? {
        let done = Set(files.state.done)
        guard done.isEmpty else {
            let all = try list()
            files.state.done = all.filter(done.contains)
            return all.first { !done.contains($0) }.map { ($0, nil, all.count - files.state.done.count) }
        }
        guard let count = try Int(run("STAT").first ?? ""), count > 0, let id = try run("UIDL 1").dropFirst().first
        else { return nil }
        numbers[id] = 1
        return (id, nil, count)
    }

    /// RETR marks a message as read on many servers, and TOP does not.
    func fetch(_ id: String) throws -> [UInt8] {
        let number = try number(of: id)
        do { try run("TOP \(number) \(largestMessage / 2)") } catch is ServerRefusal { try run("RETR \(number)") }
        return try Array(lines().joined(separator: [13, 10])) + [13, 10]
    }

    func fetchHeader(_ id: String) throws -> [UInt8]? {
        do { try run("TOP \(number(of: id)) 0") } catch is ServerRefusal { return nil }
        return try Array(lines().joined(separator: [13, 10]))
    }

    func find(_ held: FetchedMessage) throws -> String? {
        try !files.state.done.contains(held.id) && (oldest()?.id == held.id || list().contains(held.id)) ? held.id : nil
    }

    /// Nothing is deleted until QUIT, and only once the whole message is in the Trash on this machine.
    func move(_ held: FetchedMessage, at id: String, to folder: MailFolder, isAnswered: Bool) throws {
        guard folder == .trash else { return files.state.done.append(id) }
        let bytes = try files.bytes(of: held)
        guard !held.isPlaceholder, bytes.count < largestMessage / 2 else {
            throw ServerRefusal(description: tr("No whole copy of it could be kept."))
        }
        try files.keepCopy(bytes, named: held.hash, in: .trash)
        try run("DELE \(number(of: id))")
        try run("QUIT")
        wire = nil
        numbers = [:]
    }

    func bringBack(_ held: FetchedMessage, from folder: MailFolder) throws -> String? { try find(held) }

    func file(reply: [UInt8], id: String) throws { try files.keepCopy(reply, named: id, in: .sent) }

    private func number(of id: String) throws -> Int {
        guard let number = numbers[id] else { throw Fault(tr("the inbox has changed; look again")) }
        return number
    }

    private func list() throws -> [String] {
        try run("UIDL")
        return try lines().compactMap { line in
            let words = String(decoding: line, as: UTF8.self).split(separator: " ")
            guard words.count >= 2, let number = Int(words[0]) else { return nil }
            numbers[String(words[1])] = number
            return String(words[1])
        }
    }

    /// The words after `+OK`.
    @discardableResult
    private func run(_ command: String) throws -> [String] {
        let wire = try wire ?? connect()
        self.wire = wire
        try wire.send("\(command)\r\n".utf8)
        let reply = try String(decoding: wire.line(), as: UTF8.self)
        guard reply.hasPrefix("+OK") else { throw wire.refusal(reply) }
        return reply.split(separator: " ").dropFirst().map(String.init)
    }

    private func lines() throws -> [[UInt8]] {
        var lines = [[UInt8]]()
        var size = 0
        while let line = try wire?.line(), line != [46] {
            size += line.count + 2
            if size < largestMessage { lines.append(Array(line.dropFirst(line.first == 46 ? 1 : 0))) }
        }
        return lines
    }
}
