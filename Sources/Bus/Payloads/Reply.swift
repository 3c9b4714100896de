/// The data of `reply/ID`.
package struct Reply: Sendable, Equatable, Payload {
    /// The code of a command whose data is wrong.
    package static let invalid = "invalid"
    /// The code of a command that met trouble outside itself, such as a full disk.
    package static let failed = "failed"

    /// Why the command was refused, in English, or nil if it took effect.
    package private(set) var error: String?
    /// Why it was refused, for programs: `invalid`, `failed`, or the code of a `RefusalCode`.
    package private(set) var code: String?
    package private(set) var arguments: [String]?

    package init(error: String? = nil) {
        self.error = error
        code = error.map { _ in Self.failed }
    }

    package init(refusing error: any Error) {
        self.error = "\(error)"
        switch (error as? Fault)?.cause {
        case .refusal(let code, let arguments):
            self.code = code
            self.arguments = arguments.isEmpty ? nil : arguments
        case .input, .unknownPlace, nil:
            code = Self.invalid
        case .system, .database, .lockedDatabase:
            code = Self.failed
        }
    }

    package init(data: JSONObject) throws {
        error = try data.optional("error")
        code = try data.optional("code")
        arguments = try data.optional("arguments")
    }

    package var data: JSONObject {
        JSONObject(["ok": error == nil, "error": error, "code": code, "arguments": arguments])
    }

    /// `more` is what the command asked for.
    package func line(to id: String, with more: JSONObject = [:]) -> Line {
        Line(topic: Topic.replyPrefix + id, data: data + more)
    }

    /// Throws if the command was refused. A refusal of one of these kinds is worded in the user's language.
    package func check(knowing kinds: [any RefusalCode.Type] = []) throws(Fault) {
        guard let error else { return }
        let code = code ?? Self.failed
        if let refusal = kinds.lazy.compactMap({ $0.init(rawValue: code) }).first {
            throw refusal.fault(arguments ?? [])
        }
        throw Fault(error, cause: .refusal(code: code, arguments: arguments ?? []))
    }
}
