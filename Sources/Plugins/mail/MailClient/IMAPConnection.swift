import Bus
import Text

/// IMAP's commands and replies.
final class IMAPConnection: @unchecked Sendable {
    /// One untagged reply. Its literals are taken out of its text.
    struct Reply {
        var text = ""
        var literals: [[UInt8]] = []

        /// What follows a word, as in `UID 7`.
        func number(after word: String) -> Int? {
            let words = text.uppercased().split { " ()[]".contains($0) }
            return words.firstIndex(of: word[...]).flatMap { words.dropFirst($0 + 1).first }.flatMap { Int($0) }
        }
    }

    let wire: MailConnection
    private(set) var abilities: Set<String> = []
    private var count = 0

    init(_ wire: MailConnection) throws {
        self.wire = wire
        abilities = try Set(run("CAPABILITY").flatMap { $0.text.uppercased().split(separator: " ") }.map(String.init))
        // NetEase's servers open no folder until they have been told this.
        if abilities.contains("ID") {
            try runIfAllowed("ID (\"name\" \"Opportunity\" \"version\" \"\(Release.version)\")")
        }
    }

    static func quoted(_ text: String) -> String {
        "\"" + text.printable.replacing("\\", with: "\\\\").replacing("\"", with: "\\\"") + "\""
    }

    /// With `untilInvited`, it returns when the server says to go on.
    @discardableResult
    func run(_ command: String, literal: [UInt8]? = nil, untilInvited: Bool = false) throws -> [Reply] {
        count += 1
        let tag = "o\(count) "
        try wire.send("\(tag)\(command)\(literal.map { " {\($0.count)}" } ?? "")\r\n".utf8)
        var replies: [Reply] = []
        while replies.count < 1_000_000 {
            let reply = try next()
            if reply.text.hasPrefix("+") {
                if untilInvited { return replies }
                try wire.send((literal ?? []) + [13, 10])
            } else if reply.text.hasPrefix(tag) {
                guard reply.text.dropFirst(tag.count).uppercased().hasPrefix("OK") else {
                    throw wire.refusal(reply.text.dropFirst(tag.count))
                }
                return replies
            } else {
                replies.append(reply)
            }
        }
        throw wire.garbled
    }

    /// For a step that can be done without. Nil if the server refuses it.
    @discardableResult
    func runIfAllowed(_ command: String) throws -> [Reply]? {
        do { return try run(command) } catch is ServerRefusal { return nil }
    }

    private func next() throws -> Reply {
        var reply = Reply()
        while true {
            let line = try String(decoding: wire.line(), as: UTF8.self)
            reply.text += line
            guard line.hasSuffix("}"), let start = line.lastIndex(of: "{"),
                let size = Int(line[start...].dropFirst().dropLast())
            else { return reply }
            guard (0...largestMessage).contains(size), reply.literals.count < 8 else { throw wire.garbled }
            try reply.literals.append(wire.bytes(size))
        }
    }
}
