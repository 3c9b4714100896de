import Bus
import Linux
import Notation
import Text

/// A setting that a manifest declares.
package struct DeclaredSetting: AnySetting {
    package enum ValueType: String, Keyword {
        case text, number, bool, choice, url, path, host, duration, distance
    }

    /// The parts of a key that stand for a name of the user's, as in `http.NAME.FIELD`.
    package static let placeholders = ["NAME", "FIELD"]

    /// With the user's names in it, once `matching` has put them there.
    package private(set) var key: String
    /// The key as the manifest has it.
    package let pattern: String
    package let type: ValueType
    package let choices: [String]
    package let fallback: String?
    package let isSecret: Bool
    /// For a secret, the keys of the settings that name the server which gets it.
    package let sentTo: [String]
    /// Setting it starts the plugin.
    package let activates: Bool
    /// The plugin cannot work without it.
    package let isRequired: Bool
    /// It is about the user and not about one machine, so an account takes it to their other devices.
    package let syncs: Bool
    /// The core's topic that the plugin publishes once this is set.
    package let provides: String?
    /// The plugin's program is asked whether a value will do.
    package let isChecked: Bool
    /// It begins with LAT,LON, which the app offers to look up from a town's name.
    package let isPosition: Bool
    var checker: PluginProgram?
    private let about: String
    private let ownLabel: String?
    private let ownTitle: String?
    /// Names that the user may not choose.
    private let exceptions: [String]

    init(_ data: JSONObject) throws {
        try data.refuseMisspellings(
            of:
                "key type choices default secret activates required syncs provides checked position about label title except sent_to"
        )
        pattern = try data.required("key")
        key = pattern
        let parts = pattern.split(separator: ".", omittingEmptySubsequences: false).map(String.init)
        guard parts[0].isPlainName, parts.allSatisfy({ $0.isPlainName || Self.placeholders.contains($0) }) else {
            throw pattern.json.isNot(tr("a key in small letters, such as tide.station"))
        }
        type = try data.optional("type") ?? .text
        choices = try type == .choice ? data.required("choices") : []
        fallback = data["default"].flatMap(Self.text)
        isSecret = try data.optional("secret") ?? false
        sentTo = try data.optional("sent_to") ?? []
        activates = try data.optional("activates") ?? false
        isRequired = try data.optional("required") ?? false
        syncs = try data.optional("syncs") == true && !isSecret
        provides = try data.optional("provides")
        isChecked = try data.optional("checked") ?? false
        isPosition = try data.optional("position") ?? false
        about = try data.optional("about") ?? ""
        ownLabel = try data.optional("label")
        ownTitle = try data.optional("title")
        exceptions = try data.optional("except") ?? []
        if let fallback { try checkType(of: fallback) }
    }

    /// A default may be written as a text, a number, true or false.
    private static func text(of value: JSON) -> String? {
        switch value {
        case .string(let text): text
        case .number: value.description
        case .bool(let isOn): isOn ? "on" : "off"
        case .null, .array, .object: nil
        }
    }

    package var help: String { translated(about) }
    /// What its field in the app is called.
    package var label: String? { ownLabel.map(translated) }
    /// What the app calls the thing that the user names, such as "Resort".
    package var title: String? { ownTitle.map(translated) }

    /// Whether its key has a name of the user's in it.
    package var isNamed: Bool { pattern.contains(where: \.isUppercase) }

    /// What the user has put in the place of `NAME` or `FIELD`.
    package func name(for placeholder: String) -> String? {
        zip(pattern.split(separator: "."), key.split(separator: ".")).first { $0.0 == placeholder }.map { String($0.1) }
    }

    /// This setting with that key, if the key is one of its own.
    func matching(_ key: String) -> DeclaredSetting? {
        guard isNamed else { return key.folded == pattern ? self : nil }
        let wanted = pattern.split(separator: ".").map(String.init)
        let given = key.split(separator: ".", omittingEmptySubsequences: false).map(String.init)
        let fits = zip(wanted, given).allSatisfy { part, word in
            guard Self.placeholders.contains(part) else { return part == word }
            return !word.isEmpty && word.allSatisfy(\.isNameCharacter) && !exceptions.contains(word)
        }
        guard fits, wanted.count == given.count else { return nil }
        var named = self
        named.key = key
        return named
    }

    /// A program that is not installed cannot be asked. It will say what is wrong once it runs.
    package func check(_ text: String) throws {
        try checkType(of: text)
        guard let program = checker?.path else { return }
        if let complaint = try Programs.complaint(of: program, ["--check", pattern], input: text + "\n") {
            throw Fault(isSecret ? complaint.replacing(text, with: "…") : complaint)
        }
    }

    /// The value in the one spelling that a program is given, whichever way the user wrote it.
    package func normalised(_ text: String) throws -> String {
        do {
            return try read(text)
        } catch  where isSecret && type != .url {
            // Most readers quote what they refuse.
            throw Fault(tr("its value is not of the type \(type.rawValue)"))
        }
    }

    private func read(_ text: String) throws -> String {
        switch type {
        case .text: return text
        case .bool: return try String(Literal.flag(text))
        case .url: return try Literal.url(text)
        case .path: return try Literal.path(text)
        case .host: return try HostAndPort(text).description
        case .duration: return try "\(Literal.interval(text).seconds)s"
        case .distance: return try Literal.distance(text).metres.shortText + "m"
        case .number: return try Literal.number(text).shortText
        case .choice:
            guard let choice = choices.first(where: { $0.folded == text.trimmed.folded }) else {
                throw Fault(tr("\"\(text)\" is not \(choices.listed(tr("or")))\(text.hint(among: choices))"))
            }
            return choice
        }
    }

    func checkType(of text: String) throws { _ = try normalised(text) }
}

extension Setting {
    /// A bundled plugin's view of one of its own settings. Its manifest says the rest.
    package init(declared key: String, read: @escaping @Sendable (String) throws -> Value) {
        let declared = Plugins.bundled.lazy.flatMap(\.settings).first { $0.pattern == key }
        // Without its manifest, nothing says that the value may be shown.
        self.init(
            key, declared?.help ?? "", default: declared?.fallback, isSecret: declared?.isSecret ?? true, read: read)
    }
}
